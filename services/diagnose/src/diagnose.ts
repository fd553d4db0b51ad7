import { serviceOf } from '@dod/alerts';
import type { Alert } from '@dod/cluster';
import { type Finding, type Investigation, type Report, summarize } from '@dod/investigation';
import type { Proposal } from '@dod/procedures';
import { batched, verbatim } from '@dod/runtime';
import { changeIncidents, findIncidents, type Incident, lockIncidents, type Tx, type WantedChange } from '@dod/store';
import { createCiter } from './citing.ts';
import type { Dependencies } from './dependencies.ts';
import type { About, Investigator } from './investigator.ts';
import { surroundingsOf } from './related-alerts.ts';
import { referToModel } from './revision/refer.ts';
import { saveDiagnoses } from './stored.ts';

const awaits = (incident: Incident, round: number): boolean =>
  incident.pending === 'diagnosis' && incident.round === round;

/** Incidents with the same fault are linked under one, whichever workload each began from. */
export const faultOf = (cluster: string, { resource: { kind, namespace = '', name }, cause }: Finding): string =>
  [cluster, kind, namespace, name, cause].join('/');

export const proposalOf = ({ findings: [first] }: Report): Proposal | null =>
  first && first.fix.length > 0 ? { kind: 'fix', actions: first.fix } : null;

export function aboutOf({ subject }: Incident, alerts: Alert[]): About | null {
  const [service] = alerts.flatMap(({ labels }) => serviceOf(labels) ?? []);
  return subject ?? (service ? { kind: 'Service', name: service } : null);
}

interface Outcome {
  incidentId: string;
  round: number;
  investigation: Investigation;
}

function handOn(tx: Tx, incident: Incident, { report, condition }: Investigation): WantedChange {
  const first = report.findings.find(({ foundBy }) => foundBy === 'code');
  const byModel = report.findings[0]?.foundBy === 'model';
  const revisable = report.model?.outcome === 'pending';
  // A cluster that cannot be read has not recovered, so the fault on record stands.
  const standing = condition === 'unknown' || byModel ? incident.fault : null;
  const fault = first ? faultOf(incident.cluster, first) : standing;
  const reason = verbatim(summarize(report, tx.config.language));
  return {
    incident: { ...incident, proposal: proposalOf(report) },
    signals: [{ type: 'diagnosed', round: incident.round, fault, reason, revisable, byModel }],
  };
}

/** Stores each diagnosis and hands its incident on. False for one whose incident has stopped waiting for that round. */
async function save(tx: Tx, outcomes: Outcome[]): Promise<boolean[]> {
  const ids = outcomes.map(({ incidentId }) => incidentId);
  const locked = await lockIncidents(tx, ids);
  const awaited = locked.flatMap((incident) => {
    const outcome = outcomes.find(({ incidentId, round }) => incidentId === incident.id && awaits(incident, round));
    return outcome ? [{ incident, outcome }] : [];
  });
  const accepted = awaited.map(({ outcome }) => outcome);
  await saveDiagnoses(tx, accepted);
  const changes = awaited.map(({ incident, outcome }) => handOn(tx, incident, outcome.investigation));
  await changeIncidents(tx, changes);
  return outcomes.map((outcome) => accepted.includes(outcome));
}

/** Returns the handler of a request for a diagnosis. Those that run at the same time share their statements. */
export function createDiagnoser(
  dependencies: Dependencies,
  investigator: Investigator,
): (request: Omit<Outcome, 'investigation'>) => Promise<void> {
  const { store, log, metrics } = dependencies;
  const cite = createCiter(dependencies);
  const find = batched((ids: string[]) => store.query((db) => findIncidents(db, ids)));
  const lookAround = batched((batch: Incident[]) => store.query((db) => surroundingsOf(db, batch)));
  const saveSoon = batched((outcomes: Outcome[]) => store.transaction((tx) => save(tx, outcomes)));

  return async ({ incidentId, round }) => {
    const incident = await find(incidentId);
    if (!incident || !awaits(incident, round)) return;

    const stopTimer = metrics.diagnosisLatency.startTimer();
    const around = await lookAround(incident);
    const about = aboutOf(incident, around.own);
    const byCode = await investigator(incident.cluster, about, [...around.own, ...around.others]);
    const { report, nodes } = byCode;
    if (report.context) report.context.relatedAlerts = around.related(nodes);
    report.knowledge = await cite({ incident, alerts: around.own, report });
    const seconds = stopTimer();
    const investigation = await referToModel(dependencies, incident, byCode, around.own);
    if (!(await saveSoon({ incidentId, round, investigation }))) return;

    const [first] = report.findings;
    if (first) metrics.diagnosisConfidence.observe(first.confidence);
    log.info({ incident: incidentId, round, status: report.status, cause: first?.cause, seconds }, 'diagnosed');
  };
}
