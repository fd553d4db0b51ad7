import type { Bus } from '@dod/bus';
import { previewActionsRequest, previewProcedurePlanRequest } from '@dod/events';
import { describeTarget, type FixProposal, type Plan } from '@dod/procedures';
import { type Clock, Outage, Refusal, SECOND_MS, type Text, text } from '@dod/runtime';

const TIMEOUT_MS = 8000;
const SLOW = 2 * SECOND_MS;
const BACKOFF_MS = 10 * SECOND_MS;

export type ProposalDryRunResult =
  Pick<Plan, 'kind' | 'cluster' | 'actions' | 'previews' | 'procedure'> | { refused: Text };

/** Asks the executor what the actions would do now. Throws an `Outage` when it, or the cluster, is unavailable. */
export async function requestProposalDryRun(
  bus: Bus,
  cluster: string,
  { kind, actions, procedure }: FixProposal,
): Promise<ProposalDryRunResult> {
  try {
    if (procedure)
      return { kind, cluster, ...(await bus.ask(previewProcedurePlanRequest, { cluster, procedure }, TIMEOUT_MS)) };
    return { kind, cluster, actions, previews: await bus.ask(previewActionsRequest, { cluster, actions }, TIMEOUT_MS) };
  } catch (error) {
    if (error instanceof Refusal)
      return {
        refused: text(
          `The ${kind === 'sop' ? 'procedure' : kind} cannot be applied: ${error.message}`,
          `方案无法执行：${error.text['zh-CN']}`,
        ),
      };
    throw error;
  }
}

/** Argo CD would take a fix back within seconds, so its sync is paused first, where that can be done. */
async function dryRunWithPauses(bus: Bus, cluster: string, proposal: FixProposal): Promise<ProposalDryRunResult> {
  const plain = await requestProposalDryRun(bus, cluster, proposal);
  if ('refused' in plain || proposal.kind !== 'fix') return plain;
  const offered = plain.previews.flatMap(({ overwrittenBy }) => overwrittenBy.flatMap(({ pause }) => pause ?? []));
  const pauses = [...new Map(offered.map((pause) => [describeTarget(pause.target), pause])).values()];
  if (pauses.length === 0) return plain;
  const paused = await requestProposalDryRun(bus, cluster, { ...proposal, actions: [...pauses, ...proposal.actions] });
  return 'refused' in paused ? plain : paused;
}

export type DryRunner = (cluster: string, proposal: FixProposal) => Promise<ProposalDryRunResult>;

/** Like `dryRun`, but a cluster that was slow to fail is left alone for a while, or every decision would queue behind it. */
export function createDryRunnerWithBackoff(bus: Bus, clock: Clock): DryRunner {
  const away = new Map<string, { until: number; outage: Outage }>();
  return async (cluster, proposal) => {
    const began = clock().getTime();
    const known = away.get(cluster);
    if (known && began < known.until) throw known.outage;
    away.delete(cluster);
    return dryRunWithPauses(bus, cluster, proposal).catch((outage: unknown) => {
      const now = clock().getTime();
      if (outage instanceof Outage && now - began >= SLOW) away.set(cluster, { until: now + BACKOFF_MS, outage });
      throw outage;
    });
  };
}
