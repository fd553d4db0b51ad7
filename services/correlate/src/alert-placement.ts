import { isMoreSevere } from '@dod/alerts';
import { type IncidentLifecycleFields, isOpenState, LIFECYCLE_LIMITS } from '@dod/lifecycle';
import type { AlertRow } from './alert-notices.ts';

export type IncidentPlacementFields = Pick<
  IncidentLifecycleFields,
  'state' | 'severity' | 'summary' | 'resolution' | 'endedAt'
>;

/**
 * Where an alert belongs. `join` and `trail` both mean the latest incident of its group: joining reopens it if it is
 * resolved, and trailing does not.
 */
export type AlertPlacement = 'stay' | 'join' | 'trail' | 'open' | 'nowhere';

interface PlacementInput {
  before: AlertRow | undefined;
  after: AlertRow;
  /** The incident that it is in, and the latest one of its group. They are often the same. */
  current: IncidentPlacementFields | undefined;
  latest: IncidentPlacementFields | undefined;
}

/** After a fix or a manual resolve, the alerts of the old fault keep arriving for a while. */
function isTrailingAlert(
  { before, after }: PlacementInput,
  { resolution, endedAt, severity, summary }: IncidentPlacementFields,
): boolean {
  if (endedAt === null || (resolution !== 'verified' && resolution !== 'person')) return false;
  if (summary) return before?.status === 'firing';
  // A manual resolve covers only the occurrence that the person saw, since no timer checks the incident again.
  if (resolution === 'person' && before?.firedStart !== after.firedStart) return false;
  const old =
    (after.firedStart ?? after.firedSeen ?? 0) <= endedAt.getTime() &&
    (after.firedSeen ?? 0) - endedAt.getTime() < LIFECYCLE_LIMITS.settle;
  return (
    old && !isMoreSevere(after.severity, severity) && (before ? before.status === 'firing' : resolution === 'verified')
  );
}

export function chooseAlertPlacement(input: PlacementInput): AlertPlacement {
  const { before, after, current, latest } = input;
  // An alert whose firing and resolve were handled together, or the wrong way round, still leaves its record.
  const missed = after.status !== 'firing' && after.firedSeen !== null && (before?.firedSeen ?? null) === null;
  if (after.status !== 'firing' && !missed) return 'stay';

  const sameKind = (current?.summary ?? false) === (latest?.summary ?? false);
  if (current && sameKind && isOpenState(current.state)) return 'stay';
  if (latest && isOpenState(latest.state)) return 'join';
  if (after.silencedBy !== null) return before?.status === 'firing' && sameKind ? 'stay' : 'nowhere';
  if (!latest) return 'open';
  if (isTrailingAlert(input, latest)) return 'trail';
  const recent = (after.firedSeen ?? 0) - (latest.endedAt?.getTime() ?? 0) <= LIFECYCLE_LIMITS.reopen;
  return latest.state === 'RESOLVED' && recent ? 'join' : 'open';
}
