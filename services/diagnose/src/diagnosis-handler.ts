import { findMappedWorkload, findServiceName } from '@dod/alerts';
import { type ClusterAlert, isValidNamespaceName } from '@dod/cluster';
import { severityToPriority } from '@dod/events';
import { type Finding, type InvestigationResult, type Report, summarizeReport } from '@dod/investigation';
import type { FixProposal } from '@dod/procedures';
import { createBatcher, untranslatedText } from '@dod/runtime';
import {
  applySignalsToIncidents,
  findIncidents,
  type Incident,
  type IncidentWithSignals,
  lockIncidents,
  type Tx,
} from '@dod/store';
import pLimit from 'p-limit';
import type { Dependencies } from './dependencies.ts';
import { saveDiagnoses } from './diagnosis-store.ts';
import type { InvestigationSubject, Investigator } from './investigator.ts';
import { loadAlertsForIncidents } from './related-alerts.ts';
import { createRelatedKnowledgeFinder } from './related-knowledge.ts';
import { referToModel } from './revision/refer-to-model.ts';

/** For each priority. Investigations mostly wait on a cluster, and those of one namespace share their reads. */
export const INVESTIGATIONS_AT_ONCE = 32;

const awaitsDiagnosis = (incident: Incident, round: number): boolean =>
  incident.pending === 'diagnosis' && incident.round === round;

/** Incidents with the same fault are linked under one, whichever workload each began from. */
export const toFaultKey = (cluster: string, { resource: { kind, namespace = '', name }, cause }: Finding): string =>
  [cluster, kind, namespace, name, cause].join('/');

export const toFixProposal = ({ findings: [first] }: Report): FixProposal | null =>
  first && first.fix.length > 0 ? { kind: 'fix', actions: first.fix } : null;

export function findIncidentSubject(
  { subject, namespace }: Incident,
  alerts: ClusterAlert[],
): InvestigationSubject | null {
  if (subject) return subject;
  if (namespace && isValidNamespaceName(namespace)) return { kind: 'Namespace', namespace, name: namespace };
  const [service] = alerts.flatMap(({ labels }) => findServiceName(labels) ?? []);
  return service ? { kind: 'Service', name: service } : null;
}

interface Outcome {
  incidentId: string;
  round: number;
  investigation: InvestigationResult;
}

function toIncidentChange(tx: Tx, incident: Incident, { report, condition }: InvestigationResult): IncidentWithSignals {
  const first = report.findings.find(({ foundBy }) => foundBy === 'code');
  const byModel = report.findings[0]?.foundBy === 'model';
  const revisable = report.model?.outcome === 'pending';
  // A cluster that cannot be read has not recovered, so the fault on record stands.
  const previousFault = condition === 'unknown' || byModel ? incident.fault : null;
  const fault = first ? toFaultKey(incident.cluster, first) : previousFault;
  const reason = untranslatedText(summarizeReport(report, tx.config.language));
  return {
    incident: { ...incident, proposal: toFixProposal(report) },
    signals: [{ type: 'diagnosed', round: incident.round, fault, reason, revisable, byModel }],
  };
}

/** Stores each diagnosis and hands its incident on. False for one whose incident has stopped waiting for that round. */
async function save(tx: Tx, outcomes: Outcome[]): Promise<boolean[]> {
  const ids = outcomes.map(({ incidentId }) => incidentId);
  const locked = await lockIncidents(tx, ids);
  const awaited = locked.flatMap((incident) => {
    const outcome = outcomes.find(
      ({ incidentId, round }) => incidentId === incident.id && awaitsDiagnosis(incident, round),
    );
    return outcome ? [{ incident, outcome }] : [];
  });
  const accepted = awaited.map(({ outcome }) => outcome);
  await saveDiagnoses(tx, accepted);
  const changes = awaited.map(({ incident, outcome }) => toIncidentChange(tx, incident, outcome.investigation));
  await applySignalsToIncidents(tx, changes);
  return outcomes.map((outcome) => accepted.includes(outcome));
}

/** Returns the handler of a request for a diagnosis. Those that run at the same time share their statements. */
export function createDiagnosisHandler(
  dependencies: Dependencies,
  investigator: Investigator,
): (request: Omit<Outcome, 'investigation'>) => Promise<void> {
  const { store, log, metrics } = dependencies;
  const cite = createRelatedKnowledgeFinder(dependencies);
  const find = createBatcher((ids: string[]) => store.query((db) => findIncidents(db, ids)));
  const loadAlerts = createBatcher((batch: Incident[]) => store.query((db) => loadAlertsForIncidents(db, batch)));
  const saveSoon = createBatcher((outcomes: Outcome[]) => store.transaction((tx) => save(tx, outcomes)));
  const limiters = { critical: pLimit(INVESTIGATIONS_AT_ONCE), normal: pLimit(INVESTIGATIONS_AT_ONCE) };

  /** The labels are all that tell an investigation which workload an alert is about. */
  function withMappedWorkload(alert: ClusterAlert): ClusterAlert {
    const mapped = findMappedWorkload(dependencies.config.workload_mappings, alert.labels);
    return mapped?.namespace
      ? { ...alert, labels: { ...alert.labels, namespace: mapped.namespace, workload: mapped.name } }
      : alert;
  }

  return async ({ incidentId, round }) => {
    const incident = await find(incidentId);
    if (!incident || !awaitsDiagnosis(incident, round)) return;

    const stopTimer = metrics.diagnosisLatency.startTimer();
    const alerts = await loadAlerts(incident);
    const about = findIncidentSubject(incident, alerts.own);
    const byCode = await limiters[severityToPriority(incident.severity)](() => {
      // Those that still wait at a shutdown are left to another copy.
      dependencies.lifetime.signal.throwIfAborted();
      return investigator(incident.cluster, about, [...alerts.own, ...alerts.others].map(withMappedWorkload));
    });
    const { report, nodes } = byCode;
    if (report.context) report.context.relatedAlerts = alerts.related(nodes);
    report.knowledge = await cite({ incident, alerts: alerts.own, report });
    const seconds = stopTimer();
    const investigation = await referToModel(dependencies, incident, byCode, alerts.own);
    if (!(await saveSoon({ incidentId, round, investigation }))) return;

    const [first] = report.findings;
    if (first) metrics.diagnosisConfidence.observe(first.confidence);
    log.info({ incident: incidentId, round, status: report.status, cause: first?.cause, seconds }, 'diagnosed');
  };
}
