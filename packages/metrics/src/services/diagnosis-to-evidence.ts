// Turns the diagnosis of a service into a finding, its charts and its call path.
import type { MetricEvidence, MetricEvidenceRequest, MetricFinding, WorkloadFacts } from '../evidence-source.ts';
import { joinSentencesWithinLimit } from '../messages/format.ts';
import type { ServiceFault } from './classify-fault.ts';
import type { FaultOrigin } from './find-fault-origins.ts';
import { getMeasureKey } from './level-shifts.ts';
import * as messages from './messages.ts';
import { chooseRemedyForFault } from './remedies.ts';
import type { ServiceNameRegistry } from './service-names.ts';
import type { SlowDatabase } from './suspect-callees.ts';
import { quoteSymptoms, toShiftChart } from './symptom-quotes-and-charts.ts';
import { MIN_CLEAR_SYMPTOM_STRENGTH } from './symptoms.ts';
import type { ReportedSymptom, ServiceSeries } from './telemetry-types.ts';

const MAX_QUOTED = { own: 4, affected: 2 };
const MAX_PODS_DRAWN = 5;

interface Diagnosis {
  origin: FaultOrigin;
  fault: ServiceFault;
  workload: WorkloadFacts | undefined;
  series: ServiceSeries[];
  complaint: ReportedSymptom;
  database: SlowDatabase | undefined;
  released: WorkloadFacts | undefined;
}

/** Only the timing points to a dependency, so its finding is never more than likely, and has no fix. */
function addDependency(finding: MetricFinding, { origin, database, released }: Diagnosis): MetricFinding {
  if (database) {
    const {
      cause,
      answer,
      shift,
      database: { resource },
    } = database;
    return {
      cause,
      certainty: 'likely',
      resource,
      rootCause: joinSentencesWithinLimit([messages.describeSlowClient(resource.name, shift), answer.says]),
      evidence: [...answer.quotes, ...finding.evidence],
      advice: answer.advice,
      affects: [finding.resource, ...(finding.affects ?? [])],
    };
  }
  if (!released?.rollout) return finding;
  const { rollout, resource } = released;
  return {
    ...finding,
    rootCause: joinSentencesWithinLimit([
      finding.rootCause,
      messages.beganAfterCalleeMessage(origin.service, resource.name, rollout),
    ]),
    advice: [...finding.advice, { action: messages.checkCalleeAdvice(resource.name) }],
  };
}

export function diagnosisToEvidence(
  diagnosis: Diagnosis,
  { refOf }: ServiceNameRegistry,
  { redact, language }: MetricEvidenceRequest,
): MetricEvidence {
  const { origin, fault, workload, series, complaint, database } = diagnosis;
  const { service, symptoms, affected, path } = origin;
  const deciding = fault.kind === 'pod' ? fault.shift : fault.kind === 'surge' ? fault.traffic : undefined;
  const felt = affected.filter((one) => one.service === complaint.service);
  const quoted = [
    ...(deciding ? [{ shift: deciding }] : []),
    fault.symptom,
    ...symptoms.filter(({ strength }) => strength >= MIN_CLEAR_SYMPTOM_STRENGTH).slice(0, MAX_QUOTED.own),
    ...[...felt, ...affected].slice(0, MAX_QUOTED.affected),
  ];
  const siblings = series.filter(
    (one) =>
      fault.kind === 'pod' &&
      one.pod &&
      one.pod !== fault.pod &&
      getMeasureKey(one) === getMeasureKey(fault.shift.series),
  );
  const drawn = [...new Set([deciding, database?.shift, fault.symptom.shift, felt[0]?.shift])].flatMap(
    (shift) => shift ?? [],
  );
  const sufferers = [...new Set([...affected.map((one) => one.service), complaint.service ?? service])];
  const remedy = chooseRemedyForFault(fault, workload);
  const own: MetricFinding = {
    ...remedy,
    // With no known calls between the two, only the timing ties this fault to the alert.
    certainty: path || !complaint.service ? remedy.certainty : 'likely',
    resource: workload?.resource ?? refOf(service),
    rootCause: messages.describeFault(service, fault, affected),
    evidence: quoteSymptoms(quoted, redact),
    affects: sufferers.filter((one) => one !== service).map(refOf),
    detail: fault.kind === 'pod' ? fault.pod : undefined,
  };
  const { rootCause, ...finding } = addDependency(own, diagnosis);
  return {
    findings: [{ ...finding, rootCause: { en: redact(rootCause.en), 'zh-CN': redact(rootCause['zh-CN']) } }],
    charts: drawn.map((shift) =>
      toShiftChart(shift, shift === deciding ? siblings.slice(0, MAX_PODS_DRAWN) : [], redact, language),
    ),
    callPath: [...(path ?? [service]), ...(database ? [database.database.resource.name] : [])].map((one) =>
      redact(one),
    ),
  };
}
