import type { Plan } from '@dod/procedures';
import { Refusal, type Text } from '@dod/runtime';
import type { Approval } from '@dod/store';
import type { Ending, Hold } from '../engine/run.ts';
import type { Step } from '../engine/step.ts';

/** The run of a plan that this replica has claimed. */
export interface Claim extends Hold {
  plan: Plan;
  approval: Approval;
  steps: Step[];
}

/** Thrown to end a run early, with the given result. */
export class Halt extends Error {
  override readonly name = 'Halt';
  readonly ending: Ending;

  constructor(status: Ending['status'], reason: Text, withholdsUndo = false) {
    super(reason.en);
    this.ending = { status, reason, withholdsUndo };
  }
}

/** The action was possible when the plan was made. If the target refuses it now, the plan has lapsed. */
export function lapseIfRefused(error: unknown): never {
  throw error instanceof Refusal ? new Halt('lapsed', error.text) : error;
}
