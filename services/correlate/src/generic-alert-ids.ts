// Finds the alert that a generic notice with an id is about. Senders share one token, and two of them may both count
// from 1, so a short id names an alert only together with its name and labels.
import {
  type AlertEvent,
  computeFingerprint,
  getAlertKey,
  getLabelValue,
  isRedactedFingerprint,
  type Labels,
  toRedactedFingerprint,
} from '@dod/alerts';
import { groupBy } from '@dod/runtime';
import { alerts, equalsAnySql, type Tx } from '@dod/store';
import { and, eq, or, sql } from 'drizzle-orm';
import type { AlertRow, IncomingAlertNotice } from './alert-notices.ts';
import { resolveTitleMatchesAlert } from './match-resolve-title.ts';

export type KnownGenericAlert = Pick<
  AlertRow,
  'key' | 'source' | 'cluster' | 'fingerprint' | 'name' | 'labels' | 'status'
> & {
  hasFired: boolean;
};

const PLACE_LABEL =
  /^(?:source|service|app|namespace|deployment|pod|container|node|host|hostname|instance|job|env|environment|region|team)$/;
const CHANGING_LABEL = /^(?:alertname|severity|level|priority|status|state|value)$/i;

/** A sender may put the latest reading in the title, as in "Disk at 91%". */
const withoutReadings = (name: string): string => name.replace(/(?<![\w.-])\d[\d.]*/g, '#');

const getIdentifyingLabels = (labels: Labels): Labels =>
  Object.fromEntries(Object.entries(labels).filter(([name]) => !CHANGING_LABEL.test(name)));

/** A label that only one side has is no disagreement, because a resolve often leaves labels out. */
function agreesWith(labels: Labels): (alert: KnownGenericAlert) => boolean {
  const given = Object.entries(labels);
  return (alert) => given.every(([name, value]) => (getLabelValue(alert.labels, name) || value) === value);
}

function createKey(notice: AlertEvent): string {
  const source = getLabelValue(notice.labels, 'source');
  if (notice.idKind === 'unique') return `${getAlertKey(notice)}/${source && `${computeFingerprint({ source })}/`}`;
  const identity = { ...getIdentifyingLabels(notice.labels), alertname: withoutReadings(notice.name) };
  return `${getAlertKey(notice)}/${computeFingerprint(identity)}`;
}

const hasLocalId = (alert: KnownGenericAlert): boolean => alert.key !== getAlertKey(alert) && !alert.key.endsWith('/');

function findAmong(sameId: KnownGenericAlert[], notice: AlertEvent): KnownGenericAlert | undefined {
  const name = withoutReadings(notice.name);
  const source = getLabelValue(notice.labels, 'source');
  if (notice.idKind === 'unique') {
    // One sender's `dedup_key: 1` is not another's `id: 1`.
    const own = sameId
      .filter(agreesWith(source ? { source } : {}))
      .filter((alert) => !hasLocalId(alert) || withoutReadings(alert.name) === name);
    const exact = own.find(({ key }) => key === createKey(notice));
    return exact ?? (own.length === 1 ? own[0] : undefined);
  }
  const agreeing = sameId.filter(agreesWith(getIdentifyingLabels(notice.labels)));
  const named = agreeing.filter((alert) => withoutReadings(alert.name) === name);
  if (notice.status === 'firing') return named.length === 1 ? named[0] : undefined;

  // A resolve may be worded differently. It ends an alert only if there is just one that it can mean.
  const places = Object.fromEntries(Object.entries(notice.labels).filter(([label]) => PLACE_LABEL.test(label)));
  const isRelated = (alert: KnownGenericAlert): boolean =>
    (source !== '' && getLabelValue(alert.labels, 'source') === source) ||
    resolveTitleMatchesAlert(notice.name, alert.name);
  const reworded = [agreeing, sameId.filter(agreesWith(places))].map((some) => some.filter(isRelated));
  const possible = [named, ...reworded].find(({ length }) => length > 0) ?? [];
  const firing = possible.filter(({ status }) => status === 'firing');
  const meant = firing.length > 0 ? firing : named;
  return meant.length === 1 ? meant[0] : undefined;
}

/** Gives each notice that has an id the key of its alert. */
export function assignGenericAlertKeys(notices: AlertEvent[], stored: KnownGenericAlert[]): IncomingAlertNotice[] {
  const byKey = new Map(stored.map((alert) => [alert.key, alert]));
  const byId: Map<string, KnownGenericAlert[]> = groupBy(stored, getAlertKey);
  // Versions up to 0.2.0 keyed an alert by its id alone, which they rounded and did not redact.
  const older = new Map<string, KnownGenericAlert>();
  for (const alert of stored) {
    if (alert.key !== getAlertKey(alert) || alert.status !== 'firing') continue;
    older
      .set(alert.key, alert)
      .set(getAlertKey({ ...alert, fingerprint: toRedactedFingerprint(alert.fingerprint) }), alert);
  }

  function takeOlder(notice: AlertEvent): KnownGenericAlert | undefined {
    if (!notice.roundedFingerprint && !isRedactedFingerprint(notice.fingerprint)) return undefined;
    const key = getAlertKey({ ...notice, fingerprint: notice.roundedFingerprint ?? notice.fingerprint });
    const alert = older.get(key);
    older.delete(key);
    return alert;
  }

  return notices.map((notice) => {
    if (!notice.idKind) return notice;
    const [id, key] = [getAlertKey(notice), createKey(notice)];
    const sameId = byId.get(id) ?? [];
    // The row of an earlier resolve that ended nothing, such as "Disk OK", must not stand in for the alert that fires.
    const candidates =
      notice.status === 'firing' || byKey.get(key)?.hasFired ? undefined : sameId.filter(({ hasFired }) => hasFired);
    let alert = (candidates && findAmong(candidates, notice)) ?? byKey.get(key) ?? findAmong(sameId, notice);
    if (!alert) {
      alert = takeOlder(notice) ?? { ...notice, key, hasFired: false };
      sameId.push(alert);
      byId.set(id, sameId);
      byKey.set(alert.key, alert);
    }
    alert.status = notice.status;
    alert.hasFired ||= notice.status === 'firing';
    return { ...notice, key: alert.key };
  });
}

export async function matchGenericNoticesToAlerts({ db }: Tx, notices: AlertEvent[]): Promise<IncomingAlertNotice[]> {
  const ids = notices
    .filter(({ idKind }) => idKind)
    .flatMap(({ fingerprint, roundedFingerprint }) => [fingerprint, roundedFingerprint ?? fingerprint]);
  if (ids.length === 0) return notices;
  const { key, source, cluster, fingerprint, name, labels, status } = alerts;
  const mayHoldSecret = and(
    eq(status, 'firing'),
    sql`right(${key}, length(${fingerprint}) + 1) = '/' || ${fingerprint}`,
  );
  const stored = await db
    .select({ key, source, cluster, fingerprint, name, labels, status, hasFired: sql<boolean>`fired_seen is not null` })
    .from(alerts)
    .where(
      and(
        sql`${source} = 'generic'`,
        or(equalsAnySql(fingerprint, [...new Set(ids)]), ids.some(isRedactedFingerprint) ? mayHoldSecret : undefined),
      ),
    )
    .orderBy(alerts.id);
  return assignGenericAlertKeys(notices, stored);
}
