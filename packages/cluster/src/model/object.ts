// The cluster as analyzers see it, whichever source it came from. Two rules hold in every file of this folder:
//
// - `undefined` means that the source does not know, and is never evidence. "None" is `null`, `[]` or `{}`.
// - Text is redacted, and is spelt as Kubernetes spells it, so that it can be quoted from the object's observation.
import type { Observation } from '@dod/observations';

export type Labels = Record<string, string>;

export interface Ref {
  kind: string;
  namespace?: string;
  name: string;
}

export interface Observed {
  observation: Observation;
}

export interface ClusterObject extends Ref, Observed {
  labels?: Labels;
  /** Its controller, in the same namespace. */
  owner?: Ref | null;
  createdAt?: Date;
  deleting?: boolean;
  /** When its grace period ends, or ended. */
  deleteBy?: Date;
  finalizers?: string[];
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  since?: Date;
}

/** Every term must hold. `a=b` is the term `a In (b)`. */
export type Selector = { key: string; operator: string; values: string[] }[];

export interface ClusterEvent extends Observed {
  about: Ref;
  container?: string;
  warning: boolean;
  reason: string;
  message: string;
  lastSeen?: Date;
  count?: number;
}

export interface Log extends Observed {
  lines: string[];
}

export const refOf = ({ kind, namespace, name }: Ref): Ref => ({ kind, ...(namespace && { namespace }), name });

export const keyOf = ({ kind, namespace = '', name }: Ref): string => `${kind}/${namespace}/${name}`;

export function conditionOf({ conditions }: { conditions?: Condition[] }, type: string): Condition | undefined {
  return conditions?.find((condition) => condition.type === type);
}

export function selects(selector: Selector, labels: Labels): boolean {
  return selector.every(({ key, operator, values }) => {
    const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
    if (operator === 'Exists' || operator === 'DoesNotExist') return (value !== undefined) === (operator === 'Exists');
    return (value !== undefined && values.includes(value)) === (operator === 'In');
  });
}
