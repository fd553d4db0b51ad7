// Fixes and commands that several analyzers offer.

import { describeTarget } from '@dod/procedures';
import { joinSentences } from '@dod/runtime';
import { raiseCertaintyTo } from '../causes/certainty.ts';
import { quoteEvidence } from '../checks/evidence-quotes.ts';
import { listFailingContainers } from '../checks/pod-health.ts';
import { CONFIG_CHANGE_FIELD_NAME, findRecentSpecRollout } from '../checks/recent-rollouts.ts';
import { listRecentSpecChanges } from '../graph/failure-evidence.ts';
import { beganAfterConfigWriteMessage } from '../messages/config-changes.ts';
import { formatKubectlRef } from '../messages/format.ts';
import * as messages from '../messages/rollout.ts';
import type {
  CandidateWorkload,
  ClusterSnapshot,
  ConfigChange,
  Hypothesis,
  HypothesisWithoutResource,
  SpecChange,
  SpecChangeFilter,
  Workload,
} from '../types/index.ts';
import { planArgoRolloutRollback } from './operators/argo-rollout-fixes.ts';
import { planConfigRestore, quoteConfigChanges, type WorkloadPatchTarget } from './restore-configuration.ts';

/** The workload as the target of a fix, if a change to its template would reach its pods. */
export function getPatchTarget({ controller }: Pick<CandidateWorkload, 'controller'>): WorkloadPatchTarget | undefined {
  if (!controller?.namespace || controller.paused) return undefined;
  const { kind, namespace, name } = controller;
  return kind === 'Job' || kind === 'CronJob' || kind === 'Rollout' ? undefined : { kind, namespace, name };
}

/** The changes of the rollout that brought the fault, among those that could have caused it. */
export function listBlamedRolloutChanges(
  { rollout }: CandidateWorkload,
  couldCause: SpecChangeFilter = () => true,
): SpecChange[] {
  return rollout?.blamed ? rollout.changes.filter(couldCause) : [];
}

/** Says which changes brought the fault, and offers to roll them back. With no such changes, it adds nothing. */
export function addRollbackAdvice(
  explanation: HypothesisWithoutResource,
  candidate: Pick<CandidateWorkload, 'controller' | 'gitRevisions' | 'rollout' | 'unhealthy'>,
  changes: SpecChange[],
  now: Date,
): HypothesisWithoutResource {
  const { rollout } = candidate;
  if (!rollout || changes.length === 0) return explanation;
  const extended = {
    ...explanation,
    rootCause: joinSentences(explanation.rootCause, messages.beganWithRolloutMessage(rollout, changes, now)),
    evidence: [...explanation.evidence, ...quoteEvidence(rollout.revision, changes[0]?.after)],
  };
  const target = getPatchTarget(candidate);
  const toRevision = rollout.baseline.number;
  const undo = target &&
    toRevision !== undefined && {
      action: messages.adviseRollBack(describeTarget(target), toRevision),
      kubectl: `rollout undo ${formatKubectlRef(target)} --to-revision=${toRevision}`,
      risk: messages.UNDOES_REVISION_RISK,
    };
  // Containers that fail outright since the change speak for going back, however little is known of why they do.
  const failsOutright = rollout.blamed && candidate.unhealthy.some((pod) => listFailingContainers(pod, now).length > 0);
  const fixCertainty = failsOutright ? raiseCertaintyTo(explanation.certainty, 'strong') : explanation.certainty;
  // The old template would start new pods on the new configuration, while an old pod that still runs hides that.
  if (rollout.configuration.length > 0) {
    const hasNewTemplate = rollout.changes.some(({ field }) => field !== CONFIG_CHANGE_FIELD_NAME);
    const { advice, fix } = planConfigRestore(
      candidate,
      target,
      rollout.configuration,
      (hasNewTemplate && undo) || undefined,
    );
    const evidence = [...extended.evidence, ...quoteConfigChanges(rollout.configuration)];
    return { ...extended, evidence, fix, fixCertainty, advice: [...advice, ...explanation.advice] };
  }
  if (candidate.controller?.kind === 'Rollout') {
    const { fix, advice } = planArgoRolloutRollback(candidate.controller, rollout.baseline);
    return { ...extended, fix, fixCertainty, advice: [...advice, ...explanation.advice] };
  }
  if (!undo) return extended;
  return {
    ...extended,
    fix: [{ type: 'rollback', target, toRevision }],
    fixCertainty,
    advice: [undo, ...explanation.advice],
  };
}

/** Names a change of configuration that came with no rollout, and the way back. */
export function addConfigChangeAdvice(
  explanation: HypothesisWithoutResource,
  workload: Workload,
  changes: ConfigChange[],
  now: Date,
): HypothesisWithoutResource {
  const { advice, fix } = planConfigRestore(workload, getPatchTarget(workload), changes);
  return {
    ...explanation,
    rootCause: joinSentences(explanation.rootCause, beganAfterConfigWriteMessage(changes, now)),
    evidence: [...explanation.evidence, ...quoteConfigChanges(changes)],
    advice: [...advice, ...explanation.advice],
    fix,
    fixCertainty: 'likely',
  };
}

export const createChangedFieldFilter =
  (fields: RegExp): SpecChangeFilter =>
  ({ field }) =>
    fields.test(field);

/** Blames a workload, and also its latest rollout if one of that rollout's changes could cause the fault. */
export function blameWorkload(
  explanation: HypothesisWithoutResource,
  { resource }: Workload,
  snapshot: ClusterSnapshot,
  couldCause?: SpecChangeFilter,
): Hypothesis {
  const candidate = snapshot.findCandidate(resource);
  const extended =
    candidate &&
    addRollbackAdvice(explanation, candidate, listBlamedRolloutChanges(candidate, couldCause), snapshot.now);
  return { ...(extended ?? explanation), resource };
}

/** Names the change that brought the fault, and the way back. That is a fix only if the workload's pods or its calls fail. */
export function addSettingRollback(
  explanation: HypothesisWithoutResource,
  workload: Workload,
  snapshot: ClusterSnapshot,
  couldCause: SpecChangeFilter,
): HypothesisWithoutResource {
  const rollout = findRecentSpecRollout(workload, snapshot.now);
  const extended = addRollbackAdvice(
    explanation,
    { ...workload, rollout },
    listRecentSpecChanges(workload, snapshot, couldCause),
    snapshot.now,
  );
  const isFailing = rollout?.blamed || snapshot.callErrorsOf(workload).length > 0;
  return isFailing ? extended : { ...extended, fix: [] };
}
