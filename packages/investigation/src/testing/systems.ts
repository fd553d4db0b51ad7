// Systems of several services that call each other, written straight in the model.
import { ago, crashing, object, runInvestigation, running } from './builders.ts';

const variables = (env) =>
  Object.entries(env).map(([name, value]) => (typeof value === 'string' ? { name, value } : { name, from: value }));

export const selector = (labels) =>
  Object.entries(labels).map(([key, value]) => ({ key, operator: 'In', values: [value] }));

/**
 * A Deployment with one pod, and its Service. `was` holds the options of the revision before, which was replaced five
 * minutes ago. `service: null` leaves the Service out.
 */
export function app(name, options: any = {}) {
  const { port = 8080, node = 'a', log, crashes, was, service = {} } = options;
  const labels = { app: name };
  const templateOf = ({ env = {}, image = `${name}:1`, container, spec }: any) => ({
    labels,
    containers: [
      {
        name: 'main',
        role: 'main',
        image,
        command: null,
        env: variables(env),
        ports: [{ name: null, port, protocol: 'TCP' }],
        ...container,
      },
    ],
    ...spec,
  });
  const template = templateOf(options);
  const owner = (kind, of) => ({ kind, namespace: 'shop', name: of });
  const revision = (number, age, of) =>
    object('ReplicaSet', `${name}-${number}`, {
      owner: owner('Deployment', name),
      number,
      rolledOutAt: ago(age),
      template: of,
    });
  const age = was ? 5 : 600;
  const ports = [{ port, target: String(port), protocol: 'TCP' }];
  return [
    object('Deployment', name, { desired: 1, ready: crashes ? 0 : 1, template }),
    revision(2, age, template),
    ...(was ? [revision(1, 600, templateOf({ ...options, ...was }))] : []),
    object('Pod', `${name}-2-x`, {
      owner: owner('ReplicaSet', `${name}-2`),
      createdAt: ago(age),
      labels,
      node,
      phase: 'Running',
      ready: !crashes,
      spec: template,
      statuses: [{ name: 'main', ...(crashes ? crashing() : running()) }],
      log,
    }),
    ...(service
      ? [
          object('Service', name, {
            selector: selector(labels),
            ip: `10.96.0.${name.length}`,
            createdAt: ago(900),
            ports,
            ...service,
          }),
        ]
      : []),
  ];
}

export const repeated = (line, times = 5) => Array.from({ length: times }, () => line).join('\n');

export const alert = (alertname, labels, description = '') => ({
  labels: { alertname, namespace: 'shop', ...labels },
  annotations: { description },
});

export async function runReport(objects, { target, ...request }: any = {}) {
  const source = {
    list: async (kind) => objects.flat().filter((one) => one.kind === kind),
    events: async () => [],
    log: async ({ pod: { name, log } }) =>
      log && { lines: log.split('\n'), observation: { source: `logs/${name}`, text: () => log } },
  };
  const scope = { namespace: 'shop', target: target && { kind: 'Workload', name: target } };
  return (await runInvestigation(source, { scope, ...request })).report;
}

/** Each finding as `cause name`. */
export const listCauses = async (objects, request?) =>
  (await runReport(objects, request)).findings.map(({ cause, resource }) => `${cause} ${resource.name}`);
