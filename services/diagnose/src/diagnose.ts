import { serviceOf } from '@dod/alerts';
import { type Finding, type Investigation, summarize } from '@dod/investigation';
import {
  changeIncident,
  diagnoses,
  findIncident,
  type Incident,
  insertRows,
  lockIncident,
  observations,
  type Tx,
} from '@dod/store';
import type { Dependencies } from './dependencies.ts';
import type { Investigator } from './investigator.ts';
import { alertsAround, relatedAlerts } from './related-alerts.ts';

const awaits = (incident: Incident, round: number): boolean =>
  incident.pending === 'diagnosis' && incident.round === round;

/** Incidents with the same fault are linked under one, whichever workload each began from. */
export const faultOf = (cluster: string, { resource: { kind, namespace = '', name }, cause }: Finding): string =>
  [cluster, kind, namespace, name, cause].join('/');

/** Stores the diagnosis and hands the incident on. False when it has stopped waiting for this round. */
async function save(
  tx: Tx,
  incidentId: string,
  round: number,
  { report, observations: texts, condition }: Investigation,
): Promise<boolean> {
  const incident = await lockIncident(tx, incidentId);
  if (!awaits(incident, round)) return false;

  const saved = await tx.db
    .insert(diagnoses)
    .values({ incidentId, createdAt: tx.now, report })
    .returning({ id: diagnoses.id });
  const rows = saved.flatMap(({ id }) =>
    Object.entries(texts).map(([source, text]) => ({ diagnosisId: id, source, text })),
  );
  await insertRows(tx.db, observations, rows);

  const [first] = report.findings;
  const proposal = first && first.fix.length > 0 ? { kind: 'fix' as const, actions: first.fix } : null;
  // A cluster that cannot be read has not recovered, so the fault on record stands.
  const standing = condition === 'unknown' ? incident.fault : null;
  const fault = first ? faultOf(incident.cluster, first) : standing;
  const reason = summarize(report, tx.config.language);
  await changeIncident(tx, { ...incident, proposal }, { type: 'diagnosed', round, fault, reason });
  return true;
}

export async function diagnose(
  { store, log, metrics }: Dependencies,
  investigator: Investigator,
  incidentId: string,
  round: number,
): Promise<void> {
  const incident = await store.query((db) => findIncident(db, incidentId));
  if (!incident || !awaits(incident, round)) return;

  const stopTimer = metrics.diagnosisLatency.startTimer();
  const { own, others } = await store.query((db) => alertsAround(db, incident));
  const [service] = own.flatMap(({ labels }) => serviceOf(labels) ?? []);
  const about = incident.subject ?? (service ? { kind: 'Service', name: service } : null);
  const investigation = await investigator(incident.cluster, about, [...own, ...others]);
  const { report, nodes } = investigation;
  if (report.context) report.context.relatedAlerts = await store.query((db) => relatedAlerts(db, incident, nodes));
  const seconds = stopTimer();
  if (!(await store.transaction((tx) => save(tx, incidentId, round, investigation)))) return;

  const [first] = report.findings;
  if (first) metrics.diagnosisConfidence.observe(first.confidence);
  log.info({ incident: incidentId, round, status: report.status, cause: first?.cause, seconds }, 'diagnosed');
}
