import type { Plan } from '@dod/procedures';
import type { Approval } from '@dod/store';
import type { ActionStep } from '../engine/action-step.ts';
import type { RunLease } from '../engine/types.ts';

/** The run of a plan that this replica has claimed. */
export interface PlanRun extends RunLease {
  plan: Plan;
  approval: Approval;
  steps: ActionStep[];
}
