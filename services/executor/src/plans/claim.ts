import type { Plan } from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import type { Approval } from '@dod/store';
import type { Ending, Hold } from '../engine/run.ts';
import type { Step } from '../engine/step.ts';

/** The run of a plan, which this copy holds. */
export interface Claim extends Hold {
  plan: Plan;
  approval: Approval;
  steps: Step[];
}

/** Stops a run short of its goal. */
export class Halt extends Error {
  override readonly name = 'Halt';
  readonly ending: Ending;

  constructor(status: Ending['status'], reason: string, withholdsUndo = false) {
    super(reason);
    this.ending = { status, reason, withholdsUndo };
  }
}

/** What the target now refuses was possible when the plan was made, so the plan has lapsed. */
export function lapseIfRefused(error: unknown): never {
  throw error instanceof Refusal ? new Halt('lapsed', error.message) : error;
}
