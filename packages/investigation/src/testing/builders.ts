// Small clusters for tests, written straight in the model.
import { toObjectKey } from '@dod/cluster';
import { investigate } from '../investigate.ts';

export const NOW = new Date('2027-03-01T03:00:00Z');
export const ago = (minutes) => new Date(NOW.getTime() - minutes * 60_000);

const strings = (value) =>
  typeof value === 'object' && value ? Object.values(value).flatMap(strings) : [String(value)];

export function object(kind, name, fields = {}): any {
  const source = `${kind.toLowerCase()}/${name}`;
  return { kind, namespace: 'shop', name, ...fields, observation: { source, text: () => strings(fields).join('\n') } };
}

const spec = (container) => ({
  containers: [{ name: 'api', role: 'main', image: 'cart:1', limits: {}, requests: {}, ...container }],
});

export const running = (fields = {}) => ({
  ready: true,
  restarts: 0,
  state: { is: 'running', since: ago(60) },
  previous: null,
  ...fields,
});
export const waiting = (reason, message?) => ({
  ready: false,
  restarts: 0,
  state: { is: 'waiting', reason, message },
  previous: null,
});
export const exit = (code, reason = 'Error') => ({ code, reason, startedAt: ago(1.1), finishedAt: ago(1) });
export const crashing = (code = 1, reason?) => ({
  ...waiting('CrashLoopBackOff'),
  restarts: 4,
  previous: exit(code, reason),
});

/**
 * The Deployment `cart`, from its revisions, oldest first. Each is `{age, container, pods, pod, ...}`: minutes since its
 * rollout, fields of its one container, that container's status in each pod, and further fields of those pods.
 */
export function deployment(revisions, fields = {}) {
  const owner = (kind, name) => ({ kind, namespace: 'shop', name });
  const parts = revisions.flatMap(({ age = 3000, container, pods = [], pod, ...rest }, index) => {
    const name = `cart-${index + 1}`;
    const template = spec(container);
    return [
      object('ReplicaSet', name, {
        owner: owner('Deployment', 'cart'),
        number: index + 1,
        rolledOutAt: ago(age),
        template,
        ...rest,
      }),
      ...pods.map((status, at) =>
        object('Pod', `${name}-${at}`, {
          owner: owner('ReplicaSet', name),
          createdAt: ago(age),
          phase: status.state.is === 'waiting' && !status.previous ? 'Pending' : 'Running',
          ready: status.ready,
          spec: template,
          statuses: [{ name: 'api', ...status }],
          ...pod,
        }),
      ),
    ];
  });
  const ready = parts.filter((part) => part.ready).length;
  return [
    object('Deployment', 'cart', { desired: 1, ready, template: spec(revisions.at(-1).container), ...fields }),
    ...parts,
  ];
}

export function event(pod, reason, message, minutes = 0.5) {
  const about = { kind: 'Pod', namespace: 'shop', name: pod };
  return {
    about,
    warning: true,
    reason,
    message,
    lastSeen: ago(minutes),
    observation: { source: `events/pod/${pod}`, text: () => message },
  };
}

export function createSource(objects, { events = [], log, previousLog }: any = {}) {
  return {
    list: async (kind) => objects.filter((one) => one.kind === kind),
    events: async (_namespace, about) =>
      events.filter((one) => about.map(toObjectKey).includes(toObjectKey(one.about))),
    async log({ pod, previous }) {
      const text = previous ? previousLog : log;
      return text === undefined
        ? null
        : { lines: text.split('\n'), observation: { source: `logs/${pod.name}`, text: () => text } };
    },
  };
}

export const runInvestigation = (source, request = {}) =>
  investigate({
    source,
    scope: { namespace: 'shop' },
    now: NOW,
    language: 'en',
    budget: new AbortController().signal,
    ...request,
  });

export const listFindings = async (objects, extras?) =>
  (await runInvestigation(createSource(objects, extras))).report.findings;
export const firstFinding = async (objects, extras?) => (await listFindings(objects, extras))[0];
