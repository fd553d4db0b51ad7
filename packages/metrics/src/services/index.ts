// Which service the trouble starts in, and why.
import type { EvidenceRequest, EvidenceSource, MetricEvidence, WorkloadFacts } from '../evidence-source.ts';
import { classifyFault, type Fault } from './classify.ts';
import { collectTelemetry, collectTraces } from './collect.ts';
import { findHomeNamespace } from './complaint.ts';
import { drawShift, quoteSymptoms } from './evidence.ts';
import { findOrigins, type Origin } from './find-origin.ts';
import * as messages from './messages.ts';
import { findRemedy } from './remedies.ts';
import { findWorkloadService } from './resource-metrics.ts';
import { createServiceNames, type ServiceNames } from './service-names.ts';
import { getMeasureKey, hasHistory } from './shifts.ts';
import { CLEAR } from './symptoms.ts';
import type { Complaint, ServiceSeries } from './telemetry.ts';

const MAX_QUOTED = { own: 4, affected: 2 };
const MAX_PODS_DRAWN = 5;

interface Diagnosis {
  origin: Origin;
  fault: Fault;
  workload: WorkloadFacts | undefined;
  series: ServiceSeries[];
  complaint: Complaint;
}

function writeEvidence(
  { origin, fault, workload, series, complaint }: Diagnosis,
  { refOf }: ServiceNames,
  { redact }: EvidenceRequest,
): MetricEvidence {
  const { service, symptoms, affected, path } = origin;
  const deciding = fault.kind === 'pod' ? fault.shift : fault.kind === 'surge' ? fault.traffic : undefined;
  const felt = affected.filter((one) => one.service === complaint.service);
  const quoted = [
    ...(deciding ? [{ shift: deciding }] : []),
    fault.symptom,
    ...symptoms.filter(({ strength }) => strength >= CLEAR).slice(0, MAX_QUOTED.own),
    ...[...felt, ...affected].slice(0, MAX_QUOTED.affected),
  ];
  const siblings = series.filter(
    (one) =>
      fault.kind === 'pod' &&
      one.pod &&
      one.pod !== fault.pod &&
      getMeasureKey(one) === getMeasureKey(fault.shift.series),
  );
  const drawn = [...new Set([deciding, fault.symptom.shift, felt[0]?.shift])].flatMap((shift) => shift ?? []);
  const sufferers = [...new Set([...affected.map((one) => one.service), complaint.service ?? service])];
  const rootCause = messages.describeFault(service, fault, affected);
  const remedy = findRemedy(fault, workload);
  return {
    findings: [
      {
        ...remedy,
        // With no known calls between the two, only the timing ties this fault to the alert.
        certainty: path || !complaint.service ? remedy.certainty : 'likely',
        resource: workload?.resource ?? refOf(service),
        rootCause: { en: redact(rootCause.en), 'zh-CN': redact(rootCause['zh-CN']) },
        evidence: quoteSymptoms(quoted, redact),
        affects: sufferers.filter((one) => one !== service).map(refOf),
        detail: fault.kind === 'pod' ? fault.pod : undefined,
      },
    ],
    charts: drawn.map((shift) => drawShift(shift, shift === deciding ? siblings.slice(0, MAX_PODS_DRAWN) : [], redact)),
    callPath: (path ?? [service]).map((one) => redact(one)),
  };
}

export const findFaultyService: EvidenceSource = async (request) => {
  const home = findHomeNamespace(request);
  const names = createServiceNames(home);
  const collected = await collectTelemetry(request, names);
  if (!collected) return { findings: [] };
  const { telemetry, complaint, readPods } = collected;

  /** One Prometheus often serves unrelated systems, so a service of another namespace needs calls that lead to it. */
  function isInScope({ service, path }: Origin): boolean {
    const scope = home ?? (complaint.service && names.refOf(complaint.service).namespace);
    return path !== undefined || !scope || (names.refOf(service).namespace ?? scope) === scope;
  }
  const pickOrigin = (spans = telemetry.spans): Origin | undefined =>
    findOrigins({ ...telemetry, spans }, complaint).find(isInScope);

  const suspect = pickOrigin();
  const traced = complaint.service ?? suspect?.service;
  const onset = Math.min(suspect?.symptoms[0]?.since ?? complaint.at, complaint.at);
  const [{ spans, limitations }] = await Promise.all([
    collectTraces(request, traced && names.refOf(traced).name, { onset, now: complaint.now }),
    suspect && readPods(suspect.service),
  ]);
  const origin = spans.length > 0 ? pickOrigin([...telemetry.spans, ...spans]) : suspect;

  const judged = telemetry.series.filter((one) => hasHistory(one, complaint.at));
  const timed = judged.filter(({ signal }) => signal === 'latency' || signal === 'errors');
  const measured = [...new Set(timed.map(({ service }) => service))].map(names.refOf);
  if (!origin) {
    const isTooYoung = judged.length === 0 && telemetry.series.length > 0;
    const ruledOut = judged.length > 0 ? [messages.nothingAbnormal(judged)] : [];
    return {
      findings: [],
      measured,
      ruledOut,
      limitations: [...limitations, ...(isTooYoung ? [messages.NO_HISTORY] : [])],
    };
  }
  const series = [...telemetry.series, ...(await readPods(origin.service))];
  const workload = (await request.cluster)?.workloads.find((one) => findWorkloadService(one, names) === origin.service);
  const fault = classifyFault(origin, series, workload, complaint);
  return { ...writeEvidence({ origin, fault, workload, series, complaint }, names, request), measured, limitations };
};
