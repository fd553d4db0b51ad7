// A program that is not given its Secret starts all the same, and falls back on the defaults in its image.

import { listEnvSecretNames } from '../../checks/config-references.ts';
import { quoteCallErrors, quoteEvidence } from '../../checks/evidence-quotes.ts';
import { findRecentSpecRollout } from '../../checks/recent-rollouts.ts';
import { hasNoUnhealthyPods } from '../../checks/workloads.ts';
import { hasOverdueOrRestartedPods } from '../../graph/failure-evidence.ts';
import { getPodSpecWithSource, listWorkloadEnvSecretNames } from '../../graph/workload-settings.ts';
import * as messages from '../../messages/dependency-failures.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, Workload } from '../../types/index.ts';
import { analyzeEachClient, blameClient, isEnvChange, mentionsDatabase } from './blame-client.ts';

const cause = 'secret-missing';
const MIN_SIBLINGS = 3;

const hasSecret = (one: Workload): boolean => listWorkloadEnvSecretNames(one).length > 0;

const countSiblingsWithSecrets = ({ resource }: Workload, { allWorkloads }: ClusterSnapshot): number =>
  allWorkloads.filter(
    (one) => one.resource.namespace === resource.namespace && hasNoUnhealthyPods(one) && hasSecret(one),
  ).length;

/** Its latest rollout took a Secret away, and put neither another nor a variable in its place. */
function explainRemovedSecret(client: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const rollout = findRecentSpecRollout(client, snapshot.now);
  const [before, after] = [rollout?.baseline.template, rollout?.revision.template];
  if (!rollout || !before || !after) return [];
  const lost = listEnvSecretNames(before).find((name) => !listEnvSecretNames(after).includes(name));
  const isReplaced =
    listEnvSecretNames(after).some((name) => !listEnvSecretNames(before).includes(name)) ||
    rollout.changes.some((change) => change.field.startsWith('env.') && change.after !== null);
  const fails = rollout.blamed && hasOverdueOrRestartedPods(client, snapshot);
  const isStarting = rollout.blamed && !hasNoUnhealthyPods(client);
  const hasErrors = snapshot.callErrorsOf(client).some(({ line }) => mentionsDatabase(line));
  // While its pod is only starting, the change stands out if it was the only one and the siblings keep theirs.
  const standsOut =
    isStarting &&
    listEnvSecretNames(after).length === 0 &&
    rollout.changes.length === 1 &&
    countSiblingsWithSecrets(client, snapshot) >= MIN_SIBLINGS;
  if (!lost || isReplaced || !(fails || hasErrors || standsOut)) return [];
  return blameClient(client, snapshot, isEnvChange, {
    cause,
    detail: lost,
    certainty: fails ? 'confirmed' : 'likely',
    rootCause: messages.secretReferenceRemovedMessage(lost),
    evidence: [...quoteEvidence(rollout.baseline, lost), ...quoteCallErrors(snapshot.callErrorsOf(client))],
    advice: [messages.adviseReferenceSecret(lost, client.resource)],
  });
}

/** It crashes looking up a database that no setting names, and has no Secret although its healthy siblings do. */
function explainAbsentSecret(client: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const { graph } = snapshot;
  const { namespace } = client.resource;

  const callError = snapshot
    .callErrorsOf(client)
    .find(
      ({ kind, isFatal, host }) =>
        kind === 'dns' &&
        (isFatal || !hasNoUnhealthyPods(client)) &&
        host &&
        mentionsDatabase(host) &&
        graph.resolve(host, namespace) === null &&
        !graph.hasAddress(client, host),
    );
  if (!callError?.host || !getPodSpecWithSource(client) || hasSecret(client)) return [];
  if (countSiblingsWithSecrets(client, snapshot) < MIN_SIBLINGS) return [];
  return blameClient(client, snapshot, isEnvChange, {
    cause,
    detail: callError.host,
    certainty: 'likely',
    rootCause: messages.workloadLacksSecretMessage(callError.host),
    evidence: quoteCallErrors([callError]),
    advice: [messages.adviseReferenceSecret(undefined, client.resource)],
  });
}

export const workloadLacksSecretAnalyzer: Analyzer = {
  analyze: analyzeEachClient((client, snapshot) => [
    ...explainRemovedSecret(client, snapshot),
    ...explainAbsentSecret(client, snapshot),
  ]),
};
