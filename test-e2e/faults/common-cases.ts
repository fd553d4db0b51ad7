// Cases, and parts of them, that several families have.
import type { Fault, FaultStep } from './fault.ts';
import { container, crashScript, httpServerScript, logLoopScript, manifest, service, workload } from './manifests.ts';
import { waitForRestarts, waitSeconds } from './steps.ts';

/** Listens on a database's port, and logs these lines over and over. */
export const databaseServer = (name: string, port: number, lines: string[], rest: object = {}) => [
  workload(name, {
    kind: 'StatefulSet',
    script: `(${logLoopScript(...lines)}) & ${httpServerScript(port)}`,
    container: { ports: [{ containerPort: port }], ...rest },
  }),
  service(name, { port, targetPort: port }),
];

export const limitRange = (amounts: object) =>
  manifest('v1', 'LimitRange', 'defaults', { spec: { limits: [{ type: 'Container', ...amounts }] } });

export const withSidecars = (...others: object[]) => ({
  containers: [container('app', httpServerScript()), ...others],
});

export const repeatLineScript = (times: number, line: string) =>
  `for i in $(seq ${times}); do echo "${line.replaceAll('"', '\\"')}"; done`;

const crashing =
  (waits: (app: string) => FaultStep[]) =>
  (name: string, app: string, lines: string[], ...signature: (string | RegExp)[]): Fault => ({
    name,
    steps: [[workload(app, { script: crashScript(...lines) })], ...waits(app)],
    finds: ['app-error', `Deployment/${app}`, ...signature],
  });
/** A program that prints these lines and exits, diagnosed after its second restart, or soon after its first. */
export const crashFault = crashing((app) => [waitForRestarts(app)]);
export const firstCrashFault = crashing((app) => [waitForRestarts(app, 1), waitSeconds(3)]);

export const tcpClientScript = (host: string, port: string) =>
  `while true; do timeout 2 nc ${host} ${port} </dev/null >/dev/null 2>&1 && echo "sync ok" || ` +
  `echo "sync failed: cannot connect to ${host}:${port}"; sleep 2; done`;

export const envFromKey = (source: string, variable: string, name: string, key: string) => ({
  env: [{ name: variable, valueFrom: { [source]: { name, key } } }],
});
export const envFromSecret = (variable: string, name: string, key: string) =>
  envFromKey('secretKeyRef', variable, name, key);

export const healthyCase = (name: string, ...steps: Fault['steps']): Fault => ({ name, steps, finds: null });
