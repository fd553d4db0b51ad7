// Which of several faults is the likeliest to be the one that someone is asking about.

import type { Pod } from '@dod/cluster';
import { DAY_MS, MINUTE_MS } from '@dod/runtime';
import { getCauseTraits } from '../causes/catalog.ts';
import { isCertaintyAtLeast, toConfidence } from '../causes/certainty.ts';
import { getUnreadyMs } from '../checks/pod-health.ts';
import type { ClusterSnapshot, Conclusion } from '../types/index.ts';
import { followsRecentRollout, hasFailingPods, isOldAndSymptomless } from './fault-urgency.ts';
import { explainsNothing, isGenericCause, isLikelyRootCause, isStandingError } from './hypothesis-precedence.ts';

/** What each circumstance adds to a hypothesis's confidence. */
const WEIGHTS = {
  alerted: 0.15,
  shareOfAlerts: 0.2,
  changed: 0.1,
  outage: 0.01,
  eachExplained: 0.01,
  /** It says how pods fail, and not why. */
  generic: -0.1,
  /** It blocks scaling or a drain, but fails no request. */
  latent: -0.5,
  eachAge: -0.15,
};
const MAX_EXPLAINED = 3;
/** The longer a workload has been broken, the less likely it is to have caused a new alert. */
const AGE_THRESHOLDS = [
  { ms: 20 * MINUTE_MS, restarts: 8 },
  { ms: DAY_MS, restarts: 50 },
];

function countAgeThresholds(unhealthy: Pod[], now: Date): number {
  const hasPassed = ({ ms, restarts }: (typeof AGE_THRESHOLDS)[number]): boolean =>
    unhealthy.every(
      (pod) => (getUnreadyMs(pod, now) ?? 0) > ms || pod.statuses?.some((one) => (one.restarts ?? 0) >= restarts),
    );
  return unhealthy.length > 0 ? AGE_THRESHOLDS.filter(hasPassed).length : 0;
}

function computeRankScore(conclusion: Conclusion, snapshot: ClusterSnapshot): number {
  const { cause, resource, certainty, affects, outage } = conclusion;
  const { now, findWorkload, alerts, alertsAbout } = snapshot;

  const involved = [resource, ...affects];
  const explained = new Set(involved.flatMap(alertsAbout)).size;
  const unhealthy = findWorkload(resource)?.unhealthy ?? [];
  return (
    toConfidence(certainty) +
    (explained > 0 ? WEIGHTS.alerted + (WEIGHTS.shareOfAlerts * explained) / alerts.length : 0) +
    WEIGHTS.changed * Number(followsRecentRollout(conclusion, snapshot)) +
    WEIGHTS.outage * Number(outage) +
    WEIGHTS.eachExplained * Math.min(affects.length, MAX_EXPLAINED) +
    WEIGHTS.generic * Number(unhealthy.length > 0 && isGenericCause(conclusion)) +
    WEIGHTS.latent * Number(getCauseTraits(cause).isLatent ?? false) +
    WEIGHTS.eachAge * countAgeThresholds(unhealthy, now)
  );
}

/** A finding of an earlier group comes first, whatever its score. */
const GROUPS = ['failing', 'failing unexplained', 'standing error', 'long-lived', 'long-lived unexplained'] as const;

/** What the other findings of the report show. */
interface RivalFindings {
  hasFreshCause: boolean;
  /** One explains an alert or names a fault on a path that is in use, or several programs have standing errors. */
  outweighStandingErrors: boolean;
}

function isFreshCause(conclusion: Conclusion, snapshot: ClusterSnapshot): boolean {
  const { cause, resource } = conclusion;
  const { isByElimination, isLatent } = getCauseTraits(cause);
  return (
    isLikelyRootCause(conclusion) &&
    !isByElimination &&
    !isLatent &&
    !isOldAndSymptomless(conclusion, snapshot) &&
    !conclusion.evidence.every(({ observation }) => observation.source.startsWith('alerts/')) &&
    countAgeThresholds(snapshot.findWorkload(resource)?.unhealthy ?? [], snapshot.now) === 0
  );
}

function hasVisibleReach(conclusion: Conclusion, { alertsAbout, findWorkload }: ClusterSnapshot): boolean {
  const { resource, affects } = conclusion;
  if (isStandingError(conclusion)) return false;
  const isAlerted = [resource, ...affects].some((ref) => alertsAbout(ref).length > 0);
  return isAlerted || (isLikelyRootCause(conclusion) && affects.some((ref) => findWorkload(ref)));
}

function classify(conclusion: Conclusion, snapshot: ClusterSnapshot, rivals: RivalFindings): (typeof GROUPS)[number] {
  if (isStandingError(conclusion)) return rivals.outweighStandingErrors ? 'long-lived unexplained' : 'standing error';
  const { isByElimination } = getCauseTraits(conclusion.cause);
  // A fault makes Ready programs log errors far from it, over calls that no setting shows. Only its own release clears one.
  const mayBeSymptom =
    conclusion.readyPodError !== undefined && isGenericCause(conclusion) && conclusion.fixCertainty !== 'strong';
  // What is inferred because nothing else is wrong loses its ground when something is.
  const isUnexplained =
    explainsNothing(conclusion) ||
    (rivals.hasFreshCause && (mayBeSymptom || (isByElimination && conclusion.metricRank === undefined)));
  const isMereHint =
    !isCertaintyAtLeast(conclusion.certainty, 'likely') &&
    !hasFailingPods(conclusion, snapshot) &&
    conclusion.metricRank === undefined;
  if (isMereHint || isOldAndSymptomless(conclusion, snapshot))
    return isUnexplained ? 'long-lived unexplained' : 'long-lived';
  return isUnexplained ? 'failing unexplained' : 'failing';
}

/** Orders the findings of a report, the likeliest root cause first. */
export function rankConclusions(conclusions: Conclusion[], snapshot: ClusterSnapshot): Conclusion[] {
  const rivals = {
    hasFreshCause: conclusions.some((one) => isFreshCause(one, snapshot)),
    outweighStandingErrors:
      conclusions.filter(isStandingError).length > 1 || conclusions.some((one) => hasVisibleReach(one, snapshot)),
  };
  const ranked = conclusions
    .map((conclusion) => ({
      conclusion,
      group: GROUPS.indexOf(classify(conclusion, snapshot, rivals)),
      score: computeRankScore(conclusion, snapshot),
    }))
    .sort((one, other) => one.group - other.group || other.score - one.score)
    .map(({ conclusion }) => conclusion);
  // Findings from metrics keep their own order, in the places that they have won.
  const fromMetrics = ranked
    .filter(({ metricRank }) => metricRank !== undefined)
    .sort((one, other) => Number(one.metricRank) - Number(other.metricRank));
  return ranked.map((one) => (one.metricRank === undefined ? one : (fromMetrics.shift() ?? one)));
}
