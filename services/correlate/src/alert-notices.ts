// An alert's status from its notices. An alert keeps only its latest firing and its latest resolve, each a maximum, so
// duplicates change nothing and the order of handling does not matter.
import { type AlertEvent, getAlertKey } from '@dod/alerts';
import { LIFECYCLE_LIMITS } from '@dod/lifecycle';
import type { Alert, AlertStatus } from '@dod/store';

export type AlertRow = Omit<Alert, 'id'>;

/** A notice from ingest, or one of our own that ends an alert because it has expired. */
export type IncomingAlertNotice = AlertEvent & {
  expiry?: boolean;
  /** The key of its alert, where that does not follow from the fingerprint. */
  key?: string;
};

export const getNoticeAlertKey = (notice: IncomingAlertNotice): string => notice.key ?? getAlertKey(notice);

/** Notices to apply, and the keys of stored alerts to process again although no notice came for them. */
export interface CorrelationBatch {
  notices?: IncomingAlertNotice[];
  review?: string[];
}

function computeStatus(alert: AlertRow): AlertStatus {
  const { firedStart, firedSeen, resolvedStart, resolvedEnd, resolvedSeen, resolvedByExpiry } = alert;
  const ended = resolvedByExpiry ? 'expired' : 'resolved';
  if (firedSeen === null) return ended;
  if (resolvedEnd === null || resolvedSeen === null) return 'firing';

  // Occurrences can be told apart only when both notices give a start. Otherwise the later notice wins.
  const timed = firedStart !== null && resolvedStart !== null;
  if (timed && resolvedEnd < firedStart) return 'firing';
  if (firedSeen <= resolvedSeen) return ended;
  const sameOccurrence = timed && firedStart <= resolvedStart && !resolvedByExpiry;
  return sameOccurrence && firedSeen - resolvedSeen < LIFECYCLE_LIMITS.lateDuplicate ? ended : 'firing';
}

type Description = Pick<
  AlertEvent,
  'source' | 'cluster' | 'fingerprint' | 'name' | 'severity' | 'labels' | 'annotations' | 'url'
>;

function pickDescription(alert: Description): Description {
  const { source, cluster, fingerprint, name, severity, labels, annotations, url } = alert;
  return { source, cluster, fingerprint, name, severity, labels, annotations, url };
}

function firstRow(notice: IncomingAlertNotice): AlertRow {
  const { source, cluster, fingerprint, name, severity, labels, annotations, url } = notice;
  // With no spread in it, this object takes a fraction of the time to build.
  return {
    key: getNoticeAlertKey(notice),
    source,
    cluster,
    fingerprint,
    name,
    severity,
    labels,
    annotations,
    url,
    status: 'resolved',
    startsAt: new Date(notice.startsAt ?? notice.receivedAt),
    endsAt: null,
    groupKey: '',
    incidentId: null,
    silencedBy: null,
    silencedUntil: null,
    firedStart: null,
    firedSeen: null,
    resolvedStart: null,
    resolvedEnd: null,
    resolvedSeen: null,
    resolvedByExpiry: false,
  };
}

/** The alert after one more notice. Its group, incident and silence are left as they were. */
export function applyNoticeToAlert(before: AlertRow | undefined, notice: IncomingAlertNotice): AlertRow {
  const alert = before ? { ...before } : firstRow(notice);
  const { receivedAt, startsAt } = notice;

  if (notice.status === 'firing') {
    // The latest firing notice describes the alert: a resolve often carries no severity, or stale annotations.
    if (receivedAt > (alert.firedSeen ?? -Infinity))
      Object.assign(alert, pickDescription(notice), { firedSeen: receivedAt });
    if (startsAt !== null) alert.firedStart = Math.max(alert.firedStart ?? startsAt, startsAt);
    if (startsAt !== null || before?.status !== 'firing') alert.startsAt = new Date(alert.firedStart ?? receivedAt);
  } else {
    // An end in the future would outrank the resolves of later occurrences.
    const end = Math.max(Math.min(notice.endsAt ?? receivedAt, receivedAt), startsAt ?? -Infinity);
    const later = end - (alert.resolvedEnd ?? -Infinity) || receivedAt - (alert.resolvedSeen ?? -Infinity);
    if (later > 0) {
      Object.assign(alert, {
        resolvedStart: startsAt,
        resolvedEnd: end,
        resolvedSeen: receivedAt,
        resolvedByExpiry: notice.expiry === true,
      });
      if (alert.firedSeen === null)
        Object.assign(alert, pickDescription(notice), { startsAt: new Date(startsAt ?? end) });
    }
  }

  alert.status = computeStatus(alert);
  alert.endsAt = alert.status === 'firing' || alert.resolvedEnd === null ? null : new Date(alert.resolvedEnd);
  return alert;
}

/** Our own notice that an alert is over, for when its sender's never came. */
export function createResolveNotice(alert: AlertRow, now: Date, expiry: boolean): IncomingAlertNotice {
  const times = { startsAt: alert.firedStart, endsAt: now.getTime(), receivedAt: now.getTime() };
  return { ...pickDescription(alert), key: alert.key, status: 'resolved', ...times, expiry };
}
