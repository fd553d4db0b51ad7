import { resolveTeamPolicy } from '@dod/config';
import {
  agentStepRequestedTask,
  decisionRequestedTask,
  diagnosisRequestedTask,
  diagnosisRevisionRequestedTask,
  faultRecheckRequestedTask,
  notificationPendingTask,
  objectionPeriodElapsedTask,
  severityToPriority,
} from '@dod/events';
import { applySignals, type IncidentSignal, type IncidentUpdateResult, isOpenState } from '@dod/lifecycle';
import { Refusal, text } from '@dod/runtime';
import { and, eq, type SQL } from 'drizzle-orm';
import { equalsAnySql, insertRows, updateRows } from './bulk-statements.ts';
import { equalsAnyPlaceholderSql, type PreparableQuery, prepareQuery } from './prepared-query.ts';
import { history, type Incident, incidents, notifications, plans } from './schema/index.ts';
import type { Db, Tx } from './transaction.ts';

const TASKS = {
  diagnosis: diagnosisRequestedTask,
  revision: diagnosisRevisionRequestedTask,
  decision: decisionRequestedTask,
  recheck: faultRecheckRequestedTask,
  consent: objectionPeriodElapsedTask,
  step: agentStepRequestedTask,
};

/** Locks in the order of their numbers, which keeps two batches from deadlocking. */
export function lockIncidentsWhere(db: Db, where: SQL | undefined): Promise<Incident[]> & PreparableQuery<Incident[]> {
  return db.select().from(incidents).where(where).orderBy(incidents.number).for('update');
}

const lockByIds = prepareQuery((db) => lockIncidentsWhere(db, equalsAnyPlaceholderSql(incidents.id, 'ids')));
const lockChildren = prepareQuery((db) => lockIncidentsWhere(db, equalsAnyPlaceholderSql(incidents.parentId, 'ids')));

export function lockIncidents(tx: Tx, ids: string[]): Promise<Incident[]> {
  return lockByIds(tx.db, { ids });
}

export async function lockIncident(tx: Tx, id: string): Promise<Incident> {
  const [incident] = await lockIncidents(tx, [id]);
  if (!incident) throw new Refusal('not_found', text(`There is no incident ${id}.`, `没有事件 ${id}。`));
  return incident;
}

/**
 * The way in which a service changes an incident: the lifecycle's rules, applied under the row's lock. Pass the id, or
 * a row that this transaction has locked, with any fields of your own already set on it.
 */
export async function applyIncidentSignals(
  tx: Tx,
  which: string | Incident,
  ...signals: IncidentSignal[]
): Promise<Incident> {
  const before = typeof which === 'string' ? await lockIncident(tx, which) : which;
  const change = applySignals(before, signals, resolveTeamPolicy(tx.config, before.team), tx.now);
  await saveIncidentChanges(tx, [change]);
  return change.incident;
}

export interface IncidentWithSignals {
  incident: Incident;
  signals: IncidentSignal[];
}

/** Like `changeIncident`, for many rows that this transaction has locked. Each may stand in the list once. */
export async function applySignalsToIncidents(tx: Tx, wanted: IncidentWithSignals[]): Promise<void> {
  await saveIncidentChanges(
    tx,
    wanted.map(({ incident, signals }) =>
      applySignals(incident, signals, resolveTeamPolicy(tx.config, incident.team), tx.now),
    ),
  );
}

/** Stores changes to new or locked incidents: their rows, history, notifications and requests for work. */
export async function saveIncidentChanges(tx: Tx, changes: IncidentUpdateResult<Incident>[]): Promise<void> {
  const isNew = (change: IncidentUpdateResult): boolean => change.history[0]?.from === null;
  const rows = (wanted: boolean): Incident[] =>
    changes.filter((one) => isNew(one) === wanted).map((one) => one.incident);
  await insertRows(tx.db, incidents, rows(true));
  await updateRows(tx.db, incidents, 'id', rows(false));
  await insertRows(
    tx.db,
    history,
    changes.flatMap((change) => change.history.map((entry) => ({ incidentId: change.incident.id, ...entry }))),
  );
  await insertRows(
    tx.db,
    notifications,
    changes.flatMap(({ announcement, incident: { id, state, severity, team, planId, escalationStep } }) =>
      announcement
        ? [{ ...announcement, incidentId: id, createdAt: tx.now, state, severity, team, planId, escalationStep }]
        : [],
    ),
  );

  for (const { incident, requests, announcement } of changes) {
    const priority = severityToPriority(incident.severity);
    for (const request of requests)
      tx.emit(TASKS[request], priority, { incidentId: incident.id, round: incident.round });
    if (announcement)
      tx.emit(notificationPendingTask, announcement.kind === 'page' ? 'critical' : priority, {
        incidentId: incident.id,
      });
  }
  tx.changes.push(...changes);

  const eventful = changes.filter((change) => change.history.length > 0);
  await lapsePlans(tx, eventful);
  await releaseChildren(tx, eventful);
}

/** A plan that the incident no longer waits on, and that nobody decided, has lapsed. */
async function lapsePlans(tx: Tx, changes: IncidentUpdateResult[]): Promise<void> {
  const ids = changes.flatMap(({ incident: { planId, planStatus } }) =>
    planId !== null && planStatus === 'settled' ? [planId] : [],
  );
  if (ids.length === 0) return;
  await tx.db
    .update(plans)
    .set({ status: 'lapsed' })
    .where(and(equalsAnySql(plans.id, ids), eq(plans.status, 'proposed')));
}

/** Unlinks the incidents whose parent has ended, is silenced, or now has a different fault. */
async function releaseChildren(tx: Tx, changes: IncidentUpdateResult<Incident>[]): Promise<void> {
  const canBeParent = ({ state, silencedUntil }: Incident): boolean => isOpenState(state) && silencedUntil === null;
  const rediagnosed = ({ history }: IncidentUpdateResult): boolean =>
    history.some(({ event, to }) => event === 'diagnosed' && to !== 'ANALYZING');
  const parents = new Map(
    changes
      .filter((change) => (change.incident.fault !== null && !canBeParent(change.incident)) || rediagnosed(change))
      .map(({ incident }) => [incident.id, incident]),
  );
  if (parents.size === 0) return;
  const children = await lockChildren(tx.db, { ids: [...parents.keys()] });
  const released = children.filter((child) => {
    const parent = parents.get(child.parentId ?? '');
    return parent && isOpenState(child.state) && (!canBeParent(parent) || parent.fault !== child.fault);
  });
  await applySignalsToIncidents(
    tx,
    released.map((incident) => ({ incident, signals: [{ type: 'released' }] })),
  );
}
