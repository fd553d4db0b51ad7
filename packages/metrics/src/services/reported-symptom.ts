// What the alerts say of the trouble: where it is felt, what kind it is, and since when.
import type { ClusterAlert } from '@dod/cluster';
import { SECOND_MS } from '@dod/runtime';
import type { MetricEvidenceRequest } from '../evidence-source.ts';
import { findPodService } from './resource-metrics.ts';
import { pickFirstLabelValue, type ServiceNameRegistry } from './service-names.ts';
import type { ReportedSymptom } from './telemetry-types.ts';

const SERVICE_LABELS = [
  'destination_workload',
  'destination_service_name',
  'exported_service',
  'service_name',
  'service',
  'deployment',
  'statefulset',
  'workload',
  'application',
  'app',
  'server',
  'job',
];
const NAMESPACE_LABELS = ['destination_workload_namespace', 'exported_namespace', 'namespace'];
const LATENCY = /latenc|slow|response.?time|duration|p9\d|延迟|耗时/i;
const ERRORS =
  /error(?!.?budget)|5xx|availab|success.?rate|requests?.?fail|fail\w*.?(?:rate|ratio|requests)|错误|成功率/i;
/** With no alert, the trouble is looked for in this many recent seconds. */
const RECENT = 120;
/** What happened this many seconds after an alert says little about how its trouble began. */
const MAX_AFTER_ALERT = 15 * 60;

function readSignal({ labels }: ClusterAlert): ReportedSymptom['signal'] {
  const name = labels.alertname ?? '';
  const [isLatency, isErrors] = [LATENCY.test(name), ERRORS.test(name)];
  return isLatency === isErrors ? undefined : isLatency ? 'latency' : 'errors';
}

const readStart = ({ startsAt }: ClusterAlert): number => Date.parse(startsAt ?? '') / SECOND_MS;

export function findIncidentPeriod({
  alerts,
  now: date,
}: MetricEvidenceRequest): Pick<ReportedSymptom, 'at' | 'latestAt' | 'now'> {
  const now = Math.floor(date.getTime() / SECOND_MS);
  const starts = alerts.map(readStart).filter((time) => time > 0);
  const at = starts.length > 0 ? starts.reduce((first, time) => Math.min(first, time), now) : now - RECENT;
  const latestAt = starts.reduce((last, time) => Math.max(last, time), at);
  return { at, latestAt, now: Math.min(now, Math.floor(at + MAX_AFTER_ALERT)) };
}

export const findIncidentNamespace = ({ namespace, alerts }: MetricEvidenceRequest): string | undefined =>
  alerts.map(({ labels }) => pickFirstLabelValue(labels, NAMESPACE_LABELS)).find(Boolean) ?? namespace;

function findAlertService({ labels }: ClusterAlert, names: ServiceNameRegistry): string | undefined {
  const namespace = pickFirstLabelValue(labels, NAMESPACE_LABELS);
  const spellings = SERVICE_LABELS.flatMap((label) => labels[label] ?? []);
  return (
    spellings
      .map((name) => names.find(name, namespace) ?? names.find(name.split('/').at(-1) ?? '', namespace))
      .find(Boolean) ?? findPodService(labels.pod ?? '', namespace, names)
  );
}

/** Undefined when the alerts, or the target, concern neither a known service nor requests. */
export function parseReportedSymptom(
  request: MetricEvidenceRequest,
  names: ServiceNameRegistry,
): ReportedSymptom | undefined {
  const { alerts, target, namespace } = request;
  const inOrder = alerts.toSorted((one, other) => readStart(one) - readStart(other) || 0);
  const service =
    inOrder.map((alert) => findAlertService(alert, names)).find(Boolean) ??
    (target && (names.find(target.name, namespace) ?? findPodService(target.name, namespace, names)));
  const signals = new Set(alerts.flatMap((alert) => readSignal(alert) ?? []));
  const isAboutElse = request.recording?.series === undefined && (alerts.length > 0 || target !== undefined);
  // An alert on a disk's latency or a database's errors names its host, and is not about requests.
  const isAboutHost = alerts.every(({ labels }) => labels.instance ?? labels.node);
  if (!service && isAboutElse && (signals.size === 0 || isAboutHost)) return undefined;
  return { service, signal: signals.size === 1 ? [...signals][0] : undefined, ...findIncidentPeriod(request) };
}
