import type { Bus } from '@dod/bus';
import { previewActions } from '@dod/events';
import type { Plan, Proposal } from '@dod/procedures';
import { Refusal } from '@dod/runtime';

const TIMEOUT_MS = 8000;

export type DryRun = Pick<Plan, 'kind' | 'cluster' | 'actions' | 'previews'> | { refused: string };

/** Asks the executor what the actions would do now. Throws an `Outage` when it, or the cluster, is away. */
export async function dryRun(bus: Bus, cluster: string, { kind, actions }: Proposal): Promise<DryRun> {
  try {
    return { kind, cluster, actions, previews: await bus.ask(previewActions, { cluster, actions }, TIMEOUT_MS) };
  } catch (error) {
    if (error instanceof Refusal) return { refused: `The ${kind} cannot be applied: ${error.message}` };
    throw error;
  }
}
