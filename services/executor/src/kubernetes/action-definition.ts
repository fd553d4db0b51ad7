// The interface that each file in actions/ implements.
import type { Action } from '@dod/procedures';
import type { TargetHealth } from '../engine/action-step.ts';
import type { KubernetesClient } from './client.ts';
import type { Consequence } from './diff.ts';
import type { KubeObject } from './objects.ts';

export type ActionOfType<T extends Action['type']> = Extract<Action, { type: T }>;

/** An action that is one write to one object. */
export type SingleObjectAction = Exclude<Action, { type: 'helm_rollback' }>;

export interface ActionContext<A extends Action, O extends KubeObject> {
  api: KubernetesClient;
  action: A;
  live: O;
}

/** The state before the write, which the health check compares with. */
export type HealthBaseline = {
  /** Restart counts by pod UID, for the pods that had restarted. */
  restarts?: Record<string, number>;
  /** For a rollback, the UIDs of the pods from before it. They do not show that the restored template can start. */
  earlierPods?: string[];
  /** The pod that was evicted, and the controller that is to replace it. */
  evicted?: { uid: string; owner: { kind: string; name: string; uid: string } };
};

export interface DesiredChange<O extends KubeObject> {
  /** The object as it should be, or null to evict it. */
  desired: O | null;
  /** The part of the object to write to, such as `status`. */
  subresource?: string;
  reduces: boolean;
  undo?: Action;
  baseline?: HealthBaseline;
  /** Side effects to show in the diff. */
  consequences?: Consequence[];
}

export interface KubernetesActionDefinition<
  A extends Action = Action,
  O extends KubeObject = KubeObject,
  Watched extends KubeObject = O,
> {
  idempotent: boolean;
  /** The values of the fields that it changes, by path. */
  fields(action: A, object: O): Record<string, string>;
  /** Throws a `Refusal` when it cannot be done. `at` is the same for every attempt of one run. */
  change(context: ActionContext<A, O>, at: Date): Promise<DesiredChange<O>>;
  /** `live` is the object that was changed, as it is now; for an evicted pod, its controller. */
  check(context: ActionContext<A, Watched>, baseline: HealthBaseline): Promise<TargetHealth>;
}
