import { Refusal, type Text } from '@dod/runtime';
import type { RunResult } from './types.ts';

/** Thrown to end a run early, with the given result. */
export class RunAbortedError extends Error {
  override readonly name = 'RunAborted';
  readonly ending: RunResult;

  constructor(status: RunResult['status'], reason: Text, withholdsUndo = false) {
    super(reason.en);
    this.ending = { status, reason, withholdsUndo };
  }
}

/** The action was possible when the plan was made. If the target refuses it now, the plan has lapsed. */
export function rethrowRefusalAsLapsed(error: unknown): never {
  throw error instanceof Refusal ? new RunAbortedError('lapsed', error.text) : error;
}
