import { findClusterConfig, findPrometheusConfig } from '@dod/config';
import type { ReportResourceRef } from '@dod/investigation';
import { connectPrometheus, hasLostAlertTarget } from '@dod/metrics';
import { SECOND_MS, timeoutSignal } from '@dod/runtime';
import {
  alerts,
  applyIncidentSignals,
  findIncident,
  findLatestDiagnosis,
  type Incident,
  lockIncident,
} from '@dod/store';
import { desc, eq } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';
import { findIncidentSubject, toFaultKey } from './diagnosis-handler.ts';
import type { Investigator } from './investigator.ts';
import { loadIncidentAlerts } from './related-alerts.ts';

const FAULT = { healthy: 'gone', absent: 'gone', abnormal: 'remains', unknown: 'unknown' } as const;

const PROMETHEUS_TIMEOUT_MS = 3 * SECOND_MS;
const MAX_ALERTS_RECHECKED = 4;

type FaultState = (typeof FAULT)[keyof typeof FAULT];

/** The end of the alerts shows that a fault in their metrics is gone, provided that Prometheus still gets those metrics. */
async function recheckInMetrics(
  { config, redact, store }: Dependencies,
  { id, cluster }: Incident,
): Promise<FaultState> {
  const address = findPrometheusConfig(config, findClusterConfig(config, cluster));
  if (!address) return 'unknown';
  const latest = await store.query((db) =>
    db
      .select({ labels: alerts.labels, startsAt: alerts.startsAt })
      .from(alerts)
      .where(eq(alerts.incidentId, id))
      .orderBy(desc(alerts.id))
      .limit(MAX_ALERTS_RECHECKED),
  );
  const [prometheus, signal] = [connectPrometheus(address, redact), timeoutSignal(PROMETHEUS_TIMEOUT_MS)];
  return Promise.all(latest.map((alert) => hasLostAlertTarget(prometheus, alert, signal))).then(
    (lost) => (lost.includes(true) ? 'unknown' : 'gone'),
    () => 'unknown',
  );
}

async function recheckInCluster(
  { store }: Dependencies,
  investigator: Investigator,
  incident: Incident,
  cause: ReportResourceRef | undefined,
): Promise<FaultState> {
  const { others } = await loadIncidentAlerts(store, incident);
  const { cluster } = incident;
  const subject = findIncidentSubject(incident, []);
  const fault = FAULT[(await investigator(cluster, cause ?? subject, others)).condition];
  // A cause whose own pods are Ready may show only from where the alert was raised.
  if (fault === 'gone' && cause && subject && cause.name !== subject.name) {
    const { findings } = (await investigator(cluster, subject, others)).report;
    if (findings.some((finding) => toFaultKey(cluster, finding) === incident.fault)) return 'remains';
  }
  return fault;
}

/** Checks that the fault is gone, because alerts also end when Prometheus dies. */
export async function recheckFault(
  dependencies: Dependencies,
  investigator: Investigator,
  incidentId: string,
): Promise<void> {
  const { store, log } = dependencies;
  const incident = await store.query((db) => findIncident(db, incidentId));
  if (!incident?.recheckAt) return;

  const report = await store.query((db) => findLatestDiagnosis(db, incidentId));
  const cause = report?.findings.find(({ foundBy }) => foundBy === 'code');
  const inMetrics = cause?.fromMetrics ? await recheckInMetrics(dependencies, incident) : undefined;
  // What a fix changed in the cluster must be sound there too.
  const fault =
    inMetrics === undefined || (inMetrics === 'gone' && incident.writeStarted)
      ? await recheckInCluster(dependencies, investigator, incident, cause?.resource)
      : inMetrics;
  await store.transaction(async (tx) => {
    const locked = await lockIncident(tx, incidentId);
    // It may have been diagnosed again meanwhile, as something else.
    if (locked.fault === incident.fault) await applyIncidentSignals(tx, locked, { type: 'rechecked', fault });
  });
  log.info({ incident: incidentId, fault }, 'rechecked');
}
