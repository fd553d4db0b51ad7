// What an incident's counts cannot tell: which of its alerts are firing, and which are new to the people on it. Each
// query runs only for the few incidents that need it, so a storm of like alerts pays for neither.
import { higherSeverity, isMoreSevere, type Severity } from '@dod/alerts';
import { resolveTeamPolicy } from '@dod/config';
import { isFixRunningState, OPEN_INCIDENT_STATES } from '@dod/lifecycle';
import { groupBy } from '@dod/runtime';
import { alerts, equalsAnySql, incidents, type Tx } from '@dod/store';
import { and, eq, isNotNull, isNull, ne, or, sql } from 'drizzle-orm';
import { type AlertUrgency, getAlertUrgency } from './alert-urgency.ts';
import type { FiringAlerts, IncidentAccumulator } from './incident-accumulator.ts';
import { getIncidentIdentity } from './incident-identity.ts';
import { PREEXISTING_ALERTS_GROUP } from './preexisting-alerts.ts';

async function findQuietParents({ db }: Tx, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const isQuiet = or(
    isNotNull(incidents.ackedBy),
    isNotNull(incidents.snoozedUntil),
    equalsAnySql(incidents.state, OPEN_INCIDENT_STATES.filter(isFixRunningState)),
  );
  const rows = await db
    .select({ id: incidents.id })
    .from(incidents)
    .where(and(equalsAnySql(incidents.id, ids), isQuiet));
  return new Set(rows.map(({ id }) => id));
}

/**
 * For each incident whose pages are paused by an acknowledgement, a snooze or a running fix, its own or its parent's,
 * finds a critical alert of the batch that is unlike any it has had. Call it before the batch's alerts are stored.
 */
export async function findUnseenAlerts(tx: Tx, all: IncidentAccumulator[]): Promise<Map<string, AlertUrgency>> {
  const joined = all.flatMap(({ stored, criticalAlerts }) =>
    stored && criticalAlerts.size > 0 ? [{ ...stored, criticalAlerts }] : [],
  );
  const quietParents = await findQuietParents(
    tx,
    joined.flatMap(({ parentId }) => parentId ?? []),
  );
  const paused = joined.filter(
    ({ ackedBy, snoozedUntil, state, parentId }) =>
      ackedBy !== null || snoozedUntil !== null || isFixRunningState(state) || quietParents.has(parentId ?? ''),
  );
  if (paused.length === 0) return new Map();
  const { incidentId, name, severity } = alerts;
  // Nobody has been paged about an alert that is still silenced.
  const rows = await tx.db
    .selectDistinct({ incidentId, name, severity })
    .from(alerts)
    .where(
      and(
        equalsAnySql(
          incidentId,
          paused.map(({ id }) => id),
        ),
        isNull(alerts.silencedBy),
      ),
    );
  const had = groupBy(rows, (row) => row.incidentId ?? '');
  return new Map(
    paused.flatMap(({ id, criticalAlerts }) => {
      const unseen = [...criticalAlerts].find(
        ([its, alert]) => !had.get(id)?.some((row) => row.name === its && !isMoreSevere(alert.severity, row.severity)),
      );
      return unseen ? [[id, unseen[1].urgency] as const] : [];
    }),
  );
}

/** Reads the unsilenced firing alerts of the incidents whose title or severity may be out of date. */
export async function readFiringAlerts(
  { db, config }: Tx,
  all: IncidentAccumulator[],
): Promise<Map<string, FiringAlerts>> {
  const outdated = all.filter(({ needsFiringAlerts }) => needsFiringAlerts);
  if (outdated.length === 0) return new Map();
  const ids = outdated.map(({ id }) => id);
  const { id, incidentId, cluster, name, severity, labels, startsAt } = alerts;
  // One alert of each name and severity is enough, unless a force-escalate rule may tell them apart by their labels.
  const hasRules = outdated.some(
    ({ origin }) => resolveTeamPolicy(config, origin.team).force_escalate_rules.length > 0,
  );
  const kind = hasRules ? [id] : [incidentId, name, severity];
  const rows = await db
    .selectDistinctOn(kind, { incidentId, cluster, name, severity, labels, startsAt })
    .from(alerts)
    .where(and(equalsAnySql(incidentId, ids), eq(alerts.status, 'firing'), isNull(alerts.silencedBy)))
    .orderBy(...kind, id);
  const past = await db
    .selectDistinct({ incidentId, severity })
    .from(alerts)
    .where(and(equalsAnySql(incidentId, ids), or(ne(alerts.status, 'firing'), isNotNull(alerts.silencedBy))));
  const linked = await db
    .select({ parentId: incidents.parentId, severity: incidents.severity })
    .from(incidents)
    .where(
      and(
        equalsAnySql(incidents.parentId, ids),
        equalsAnySql(incidents.state, [...OPEN_INCIDENT_STATES]),
        sql`firing_count > silenced_count`,
      ),
    );
  const alertsOf = groupBy(rows, (row) => row.incidentId ?? '');
  const pastOf = groupBy(past, (row) => row.incidentId ?? '');
  const linkedTo = groupBy(linked, (row) => row.parentId ?? '');
  return new Map(
    outdated.map((incident) => {
      const urgencies = (alertsOf.get(incident.id) ?? []).map((alert) =>
        getAlertUrgency(
          config,
          alert,
          incident.current.summary ? PREEXISTING_ALERTS_GROUP : getIncidentIdentity(config, alert),
        ),
      );
      const severities = (linkedTo.get(incident.id) ?? []).map((row) => row.severity);
      const pastSeverities = (pastOf.get(incident.id) ?? []).map((row) => row.severity);
      return [
        incident.id,
        { urgencies, pastSeverities, linkedSeverity: severities.reduce<Severity>(higherSeverity, 'info') },
      ];
    }),
  );
}
