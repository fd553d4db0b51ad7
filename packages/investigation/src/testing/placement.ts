// Nodes, volumes, and workloads that wait for them.
import { ago, deployment, event, object, running } from './builders.ts';

export const clusterWide = (kind, name, fields) => ({ ...object(kind, name, fields), namespace: undefined });

export const node = (name, fields = {}) =>
  clusterWide('Node', name, {
    labels: {},
    taints: [],
    cordoned: false,
    allocatable: { cpu: '4', memory: '8Gi' },
    conditions: [{ type: 'Ready', status: 'True' }],
    ...fields,
  });

export const taint = (key, value?) => ({ key, value, effect: 'NoSchedule' });
export const CONTROL_PLANE_NODE = node('control', {
  cordoned: true,
  labels: { 'node-role.kubernetes.io/control-plane': '' },
});

export const podSpec = (fields = {}, container = {}) => ({
  containers: [{ name: 'api', role: 'main', image: 'cart:1', limits: {}, requests: {}, ...container }],
  ...fields,
});

/** The Deployment `cart` with one pod that has no node. With no `message`, it was refused for reasons unknown. */
export function unscheduledDeployment(message?, spec = podSpec(), fields = {}) {
  const conditions = [
    { type: 'PodScheduled', status: 'False', message: message && `0/3 nodes are available: ${message}` },
  ];
  const pod = { phase: 'Pending', node: null, statuses: [], spec, conditions, ...fields };
  return deployment([{ age: 5, pods: [running({ ready: false })], pod }]);
}

/** A healthy Deployment with one pod. */
export function healthyDeployment(name, container = {}, podFields = {}) {
  const template = { ...podSpec({}, container), labels: { app: name } };
  const owner = { kind: 'Deployment', namespace: 'shop', name };
  const pod = { owner, phase: 'Running', ready: true, createdAt: ago(60), spec: template, ...podFields };
  return [object('Deployment', name, { desired: 1, ready: 1, template }), object('Pod', `${name}-0`, pod)];
}

export const eventOn = (kind, name, reason, message, minutes?) => ({
  ...event(name, reason, message, minutes),
  about: { kind, namespace: 'shop', name },
});
