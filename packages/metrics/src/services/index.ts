// Which service the trouble starts in, and why.
import type { MetricEvidenceCollector } from '../evidence-source.ts';
import { classifyServiceFault } from './classify-fault.ts';
import { collectTelemetry, collectTraces } from './collect-telemetry.ts';
import { diagnosisToEvidence } from './diagnosis-to-evidence.ts';
import { type FaultOrigin, findFaultOrigins } from './find-fault-origins.ts';
import { hasEnoughSeriesHistory } from './level-shifts.ts';
import * as messages from './messages.ts';
import { mergePodLogs } from './pod-logs.ts';
import { findIncidentNamespace } from './reported-symptom.ts';
import { findWorkloadService } from './resource-metrics.ts';
import { createServiceNameRegistry } from './service-names.ts';
import {
  findRecentlyReleasedCallee,
  findSlowDatabase,
  listCallees,
  listUnmeasuredSuspects,
} from './suspect-callees.ts';

export const findFaultyService: MetricEvidenceCollector = async (request) => {
  const home = findIncidentNamespace(request);
  const names = createServiceNameRegistry(home);
  const collected = await collectTelemetry(request, names);
  if (!collected) return { findings: [] };
  const { telemetry, complaint, readPods } = collected;

  /** One Prometheus often serves unrelated systems, so a service of another namespace needs calls that lead to it. */
  function isInScope({ service, path }: FaultOrigin): boolean {
    const scope = home ?? (complaint.service && names.refOf(complaint.service).namespace);
    return path !== undefined || !scope || (names.refOf(service).namespace ?? scope) === scope;
  }
  const pickOrigin = (spans = telemetry.spans, logs = telemetry.logs): FaultOrigin | undefined =>
    findFaultOrigins({ ...telemetry, spans, logs }, complaint).find(isInScope);

  const suspect = pickOrigin();
  const traced = complaint.service ?? suspect?.service;
  const onset = Math.min(suspect?.symptoms[0]?.since ?? complaint.at, complaint.at);
  const [{ spans, limitations }] = await Promise.all([
    collectTraces(request, traced && names.refOf(traced).name, { onset, now: complaint.now }),
    suspect && readPods(suspect.service),
  ]);
  const { workloads = [] } = (await request.cluster) ?? {};
  const allSpans = [...telemetry.spans, ...spans];
  const podLogs = allSpans.length > 0 ? mergePodLogs(workloads, names, onset) : {};
  const hasMore = spans.length > 0 || Object.keys(podLogs).length > 0;
  const origin = hasMore ? pickOrigin(allSpans, { ...podLogs, ...telemetry.logs }) : suspect;

  const judged = telemetry.series.filter((one) => hasEnoughSeriesHistory(one, complaint.at));
  const timed = judged.filter(({ signal }) => signal === 'latency' || signal === 'errors');
  const measured = [...new Set(timed.map(({ service }) => service))].map(names.refOf);
  if (!origin) {
    const isTooYoung = judged.length === 0 && telemetry.series.length > 0;
    const ruledOut = judged.length > 0 ? [messages.nothingAbnormalMessage(judged)] : [];
    return {
      findings: [],
      measured,
      ruledOut,
      limitations: [...limitations, ...(isTooYoung ? [messages.NO_METRIC_HISTORY_MESSAGE] : [])],
    };
  }
  const series = [...telemetry.series, ...(await readPods(origin.service))];
  const workload = workloads.find((one) => findWorkloadService(one, names) === origin.service);
  const fault = classifyServiceFault(origin, series, workload, complaint);
  const callees = listCallees(workload, workloads);
  const database = await findSlowDatabase(request, { origin, fault, callees, now: complaint.now });
  const diagnosis = {
    origin,
    fault,
    workload,
    series,
    complaint,
    database,
    released: findRecentlyReleasedCallee(fault, callees),
  };
  const unmeasured = database ? [] : listUnmeasuredSuspects(origin, fault, series).map((name) => request.redact(name));
  if (unmeasured.length > 0) limitations.push(messages.tooFewSamplesMessage(unmeasured, fault.symptom.since));
  return { ...diagnosisToEvidence(diagnosis, names, request), measured, limitations };
};
