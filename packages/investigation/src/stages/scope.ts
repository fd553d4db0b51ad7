import { claimsOf, type Kind, keyOf, type Node, type Selector, selects, WORKLOAD_KINDS } from '@dod/cluster';
import type { Reader } from '../reader.ts';
import type { Patient } from './patients.ts';

/** An object to investigate. The kind `Workload` is any workload of that name, and a Node may be named by its address. */
export interface Target {
  kind: string;
  name: string;
  /** One of its pods, whose real owner is surer than `name`. */
  pod?: string | undefined;
}

export const NEIGHBOURHOOD: Kind[] = ['Pod', 'ReplicaSet', ...WORKLOAD_KINDS, 'Service'];

export interface Scope {
  /** Undefined for the whole cluster. */
  namespace: string | undefined;
  target?: Target | undefined;
}

const POINTERS: Kind[] = ['PodDisruptionBudget', 'HorizontalPodAutoscaler', 'Ingress', 'NetworkPolicy'];

/** The lists that it takes to find what is in scope, and what that depends on. */
export function kindsFor({ namespace, target }: Scope): Kind[] {
  if (target?.kind === 'Node') return ['Node'];
  return [...NEIGHBOURHOOD, ...(namespace ? POINTERS.filter((kind) => kind === target?.kind) : (['Node'] as const))];
}

export function nodesIn({ target }: Scope, nodes: Node[]): Node[] {
  if (!target) return nodes;
  const named = nodes.filter(({ name }) => name === target.name.toLowerCase());
  return named.length > 0 ? named : nodes.filter(({ addresses }) => addresses?.includes(target.name));
}

export const labelsOf = ({ workload, pods }: Patient): Record<string, string>[] =>
  [workload?.template, ...pods].map((one) => one?.labels).filter((labels) => labels !== undefined);

/** The patients that a target stands for. Undefined when there is no such object. */
export function patientsIn(
  { namespace, target }: Scope,
  all: Patient[],
  listed: Reader['listed'],
): Patient[] | undefined {
  if (!target) return all;
  const { kind, name } = target;
  const where = (test: (patient: Patient) => unknown): Patient[] | undefined => {
    const found = all.filter(test);
    return found.length > 0 ? found : undefined;
  };
  const owning = (ref: { kind: string; name: string }): Patient[] | undefined =>
    where(({ members }) => members.has(keyOf({ ...ref, namespace })));
  const selectedBy = (selector: Selector | null | undefined): Patient[] =>
    all.filter((patient) => selector && labelsOf(patient).some((labels) => selects(selector, labels)));
  const byName = (): Patient[] | undefined =>
    where(({ resource }) => resource.name === name) ??
    where((patient) => labelsOf(patient).some((labels) => (labels.app ?? labels['app.kubernetes.io/name']) === name));

  switch (kind) {
    case 'Service':
    case 'PodDisruptionBudget': {
      const object = listed(kind, namespace)?.find((one) => one.name === name);
      // An alert's `service` label is often just the name of an application.
      return object ? selectedBy(object.selector) : byName();
    }
    case 'NetworkPolicy': {
      const object = listed(kind, namespace)?.find((one) => one.name === name);
      return object && selectedBy(object.selector);
    }
    case 'Ingress': {
      const object = listed(kind, namespace)?.find((one) => one.name === name);
      const services = listed('Service', namespace)?.filter((one) =>
        object?.routes?.some(({ service }) => service === one.name),
      );
      return object && [...new Set(services?.flatMap(({ selector }) => selectedBy(selector)))];
    }
    case 'HorizontalPodAutoscaler': {
      const object = listed(kind, namespace)?.find((one) => one.name === name);
      return object && ((object.target && owning(object.target)) ?? []);
    }
    case 'PersistentVolumeClaim':
      return all.filter(({ pods }) => pods.some((pod) => claimsOf(pod).includes(name)));
    case 'ResourceQuota':
      return [];
    default:
      return (
        (target.pod ? owning({ kind: 'Pod', name: target.pod }) : undefined) ??
        (kind === 'Workload' ? byName() : owning({ kind, name }))
      );
  }
}
