// The engine's interface to an action. A back end, such as Kubernetes, turns a plan's actions into steps.

import type { Action, ActionPreview } from '@dod/procedures';
import { type Text } from '@dod/runtime';

/** What a step needs to remember across a crash. It is stored in the journal, so it holds no secret. */
export type StepRecoveryNote = Record<string, unknown>;

/**
 * One change. `send` resolves once it is made. It throws a `Refusal` when it was turned down, and `StaleWrite` when the
 * target moved after it was read. After any other error, it is not known whether it was made.
 */
export interface PendingWrite<N extends StepRecoveryNote = StepRecoveryNote> {
  note: N;
  send(): Promise<N>;
}

export class StaleWriteError extends Error {
  override readonly name = 'StaleWrite';
}

export interface PreparedWrite<N extends StepRecoveryNote = StepRecoveryNote>
  extends PendingWrite<N>,
    Pick<ActionPreview, 'uid' | 'priors'> {
  undo: Action | undefined;
}

export type TargetHealth =
  /** The target has stayed healthy for as long as `mark` stays the same. */
  | { state: 'healthy'; reason: Text; mark: string }
  /** In order: no controller has acted on the change; it is rolling out; it has failed; someone else replaced it. */
  | { state: 'unnoticed' | 'pending' | 'broken' | 'overtaken'; reason: Text }
  /** The change cannot take effect without a further write, which `reason` names. */
  | { state: 'stuck'; reason: Text; followUp: PendingWrite };

export interface ActionStep<N extends StepRecoveryNote = StepRecoveryNote> {
  action: Action;
  /** The name of the lease that it needs. */
  target: string;
  /** Whether doing it twice is the same as doing it once. */
  idempotent: boolean;
  /** Reads the target and builds the write. Throws a `Refusal` when it cannot be done. */
  prepare(): Promise<PreparedWrite<N>>;
  /** Finds out whether a write that got no response took effect. */
  findWriteOutcome(intent: N): Promise<'applied' | 'untouched' | 'unknown'>;
  /** Checks once whether the fault is gone. */
  check(applied: N): Promise<TargetHealth>;
}
