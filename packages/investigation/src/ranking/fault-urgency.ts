// Whether a fault is failing something now, or is an oddity that may have stood for months.

import { findLatestRollout } from '../checks/recent-rollouts.ts';
import type { ClusterSnapshot, Conclusion, Workload } from '../types/index.ts';

/** Evidence from these sources is something that happened, where an object's spec is only how things stand. */
const OCCURRENCE = /^(?:logs|events|alerts|prometheus|node\/[^/]+)\//;

const listInvolved = ({ resource, affects }: Conclusion, { findWorkload }: ClusterSnapshot): Workload[] =>
  [resource, ...affects].flatMap((ref) => findWorkload(ref) ?? []);

export const hasFailingPods = (conclusion: Conclusion, snapshot: ClusterSnapshot): boolean =>
  listInvolved(conclusion, snapshot).some(({ resource }) => snapshot.findCandidate(resource));

export const followsRecentRollout = (conclusion: Conclusion, snapshot: ClusterSnapshot): boolean =>
  listInvolved(conclusion, snapshot).some((one) => findLatestRollout(one, snapshot.now));

/** Events expire within hours, so a workload that has any was scaled or changed lately. */
function wasScaledDown({ resource }: Conclusion, snapshot: ClusterSnapshot): boolean {
  const controller = snapshot.findWorkload(resource)?.controller;
  return controller?.desired === 0 && Boolean(snapshot.eventsOf(controller)?.length);
}

/** No pod, alert, event or log complains of it, and it came with no recent change. */
export function isOldAndSymptomless(conclusion: Conclusion, snapshot: ClusterSnapshot): boolean {
  const { resource, affects, evidence, metricRank } = conclusion;
  return !(
    metricRank !== undefined ||
    resource.kind === 'Node' ||
    hasFailingPods(conclusion, snapshot) ||
    [resource, ...affects].some((ref) => snapshot.alertsAbout(ref).length > 0) ||
    evidence.some(({ observation }) => OCCURRENCE.test(observation.source)) ||
    followsRecentRollout(conclusion, snapshot) ||
    wasScaledDown(conclusion, snapshot)
  );
}
