// Cases, and parts of them, that several families have.
import type { Fault, Step } from './fault.ts';
import { container, dies, object, repeats, serves, service, workload } from './manifests.ts';
import { lasts, restarted } from './steps.ts';

/** Listens on a database's port, and logs these lines over and over. */
export const database = (name: string, port: number, lines: string[], rest: object = {}) => [
  workload(name, {
    kind: 'StatefulSet',
    script: `(${repeats(...lines)}) & ${serves(port)}`,
    container: { ports: [{ containerPort: port }], ...rest },
  }),
  service(name, { port, targetPort: port }),
];

export const defaults = (amounts: object) =>
  object('v1', 'LimitRange', 'defaults', { spec: { limits: [{ type: 'Container', ...amounts }] } });

export const beside = (...others: object[]) => ({ containers: [container('app', serves()), ...others] });

export const many = (times: number, line: string) =>
  `for i in $(seq ${times}); do echo "${line.replaceAll('"', '\\"')}"; done`;

const crashing =
  (waits: (app: string) => Step[]) =>
  (name: string, app: string, lines: string[], ...signature: (string | RegExp)[]): Fault => ({
    name,
    steps: [[workload(app, { script: dies(...lines) })], ...waits(app)],
    finds: ['app-error', `Deployment/${app}`, ...signature],
  });
/** A program that prints these lines and exits, diagnosed after its second restart, or soon after its first. */
export const crash = crashing((app) => [restarted(app)]);
export const firstCrash = crashing((app) => [restarted(app, 1), lasts(3)]);

export const dials = (host: string, port: string) =>
  `while true; do timeout 2 nc ${host} ${port} </dev/null >/dev/null 2>&1 && echo "sync ok" || ` +
  `echo "sync failed: cannot connect to ${host}:${port}"; sleep 2; done`;

export const fromKey = (source: string, variable: string, name: string, key: string) => ({
  env: [{ name: variable, valueFrom: { [source]: { name, key } } }],
});
export const fromSecret = (variable: string, name: string, key: string) => fromKey('secretKeyRef', variable, name, key);

export const control = (name: string, ...steps: Fault['steps']): Fault => ({ name, steps, finds: null });
