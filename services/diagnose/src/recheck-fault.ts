import { findClusterConfig, findPrometheusConfig } from '@dod/config';
import type { ReportResourceRef } from '@dod/investigation';
import { connectPrometheus } from '@dod/metrics';
import { SECOND_MS, timeoutSignal } from '@dod/runtime';
import { applyIncidentSignals, findIncident, findLatestDiagnosis, type Incident, lockIncident } from '@dod/store';
import type { Dependencies } from './dependencies.ts';
import { findIncidentSubject, toFaultKey } from './diagnosis-handler.ts';
import type { Investigator } from './investigator.ts';
import { loadIncidentAlerts } from './related-alerts.ts';

const FAULT = { healthy: 'gone', absent: 'gone', abnormal: 'remains', unknown: 'unknown' } as const;

const PROMETHEUS_TIMEOUT_MS = 3 * SECOND_MS;

type FaultState = (typeof FAULT)[keyof typeof FAULT];

/** The end of the alert shows that a fault in its metrics is gone, provided that Prometheus still answers. */
async function recheckInMetrics({ config, redact }: Dependencies, { cluster }: Incident): Promise<FaultState> {
  const address = findPrometheusConfig(config, findClusterConfig(config, cluster));
  if (!address) return 'unknown';
  const asking = connectPrometheus(address, redact).query('1', timeoutSignal(PROMETHEUS_TIMEOUT_MS));
  return asking.then(
    () => 'gone',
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
  // What a fix changed in the cluster is checked there.
  const fault =
    cause?.fromMetrics && !incident.writeStarted
      ? await recheckInMetrics(dependencies, incident)
      : await recheckInCluster(dependencies, investigator, incident, cause?.resource);
  await store.transaction(async (tx) => {
    const locked = await lockIncident(tx, incidentId);
    // It may have been diagnosed again meanwhile, as something else.
    if (locked.fault === incident.fault) await applyIncidentSignals(tx, locked, { type: 'rechecked', fault });
  });
  log.info({ incident: incidentId, fault }, 'rechecked');
}
