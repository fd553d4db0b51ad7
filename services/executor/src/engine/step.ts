// All that the engine knows of an action. A back end, such as Kubernetes, turns a plan's actions into these.
import type { Action, Preview } from '@dod/procedures';

/** What a step needs to remember across a crash. It is stored in the journal, so it holds no secret. */
export type Note = Record<string, unknown>;

/**
 * One change. `send` resolves once it is made. It throws a `Refusal` when it was turned down, and `Stale` when the
 * target moved after it was read. After any other error, nobody knows whether it was made.
 */
export interface Write<N extends Note = Note> {
  note: N;
  send(): Promise<N>;
}

export class Stale extends Error {
  override readonly name = 'Stale';
}

export interface Prepared<N extends Note = Note> extends Write<N>, Pick<Preview, 'uid' | 'priors'> {
  undo: Action | undefined;
}

export type Health =
  /** It counts as having stayed healthy for as long as `mark` stays the same. */
  | { state: 'healthy'; reason: string; mark: string }
  /** The change is stored and nothing has acted on it; it is taking effect; it plainly failed; someone replaced it. */
  | { state: 'unnoticed' | 'pending' | 'broken' | 'overtaken'; reason: string }
  /** The change cannot take effect without a further write, which `reason` names. */
  | { state: 'stuck'; reason: string; followUp: Write };

export interface Step<N extends Note = Note> {
  action: Action;
  /** The name of the lease that it needs. */
  target: string;
  /** Whether doing it twice is the same as doing it once. */
  idempotent: boolean;
  /** Reads the target and builds the write. Throws a `Refusal` when it cannot be done. */
  prepare(): Promise<Prepared<N>>;
  /** Finds out what became of a write that got no answer. */
  settle(intent: N): Promise<'applied' | 'untouched' | 'unknown'>;
  /** One look at whether the fault is gone. */
  check(applied: N): Promise<Health>;
}
