// Histories of services as each convention exports them, for a backfilled Prometheus.
import type { Backfill, Curve } from '../lab/backfilled-prometheus.ts';

export interface ServiceHistory {
  namespace: string;
  name: string;
  pod: string;
  version?: string;
  /** In seconds. Undefined while the pod does not run. */
  latency: Curve;
  traffic?: Curve;
  errors?: Curve;
  cores?: Curve;
  /** The latency that it sees of each service that it calls. */
  calls?: Record<string, Curve>;
}

/** The fault begins this many minutes from the present. */
export const ONSET = -6;
export const stepUp =
  (usual: number, faulty = usual): Curve =>
  (minutes) =>
    (minutes < ONSET ? usual : faulty) * (1 + 0.1 * Math.sin(minutes * 2.7 + usual * 1000));

interface Exporter {
  duration: string;
  counter?: string;
  perSecond?: number;
  own(this: void, service: ServiceHistory): string;
  status: [ok: string, failed: string];
  call?(this: void, service: ServiceHistory, callee: string): [metric: string, labels: string];
}

const target = ({ namespace, name, pod, version = 'v1' }: ServiceHistory): string =>
  `namespace="${namespace}",job="${name}",pod="${pod}",version="${version}"`;

export const EXPORTERS = {
  istio: {
    duration: 'istio_request_duration_milliseconds',
    counter: 'istio_requests_total',
    perSecond: 1000,
    own: ({ namespace, name, pod }) =>
      `reporter="destination",destination_workload="${name}",destination_workload_namespace="${namespace}",pod="${pod}"`,
    status: ['response_code="200",grpc_response_status="0"', 'response_code="200",grpc_response_status="14"'],
    call: ({ namespace, name, pod }, callee) => [
      'istio_request_duration_milliseconds',
      `reporter="source",source_workload="${name}",source_workload_namespace="${namespace}",destination_workload="${callee}",destination_workload_namespace="${namespace}",pod="${pod}"`,
    ],
  },
  linkerd: {
    duration: 'response_latency_ms',
    counter: 'response_total',
    perSecond: 1000,
    own: ({ namespace, name, pod }) => `direction="inbound",deployment="${name}",namespace="${namespace}",pod="${pod}"`,
    status: ['classification="success"', 'classification="failure"'],
    call: ({ namespace, name, pod }, callee) => [
      'response_latency_ms',
      `direction="outbound",deployment="${name}",namespace="${namespace}",pod="${pod}",dst_deployment="${callee}",dst_namespace="${namespace}"`,
    ],
  },
  otel: {
    duration: 'http_server_request_duration_seconds',
    own: target,
    status: ['http_response_status_code="200"', 'http_response_status_code="500"'],
    call: (service, callee) => [
      'http_client_request_duration_seconds',
      `${target(service)},server_address="${callee}.${service.namespace}.svc.cluster.local"`,
    ],
  },
  micrometer: {
    duration: 'http_server_requests_seconds',
    own: target,
    status: ['status="200"', 'status="503"'],
    call: (service, callee) => ['http_client_requests_seconds', `${target(service)},client_name="${callee}"`],
  },
  grpc: {
    duration: 'grpc_server_handling_seconds',
    counter: 'grpc_server_handled_total',
    own: target,
    status: ['grpc_code="OK"', 'grpc_code="DeadlineExceeded"'],
  },
  spans: {
    duration: 'traces_span_metrics_duration_milliseconds',
    perSecond: 1000,
    own: ({ namespace, name }) =>
      `span_kind="SPAN_KIND_SERVER",service_name="${name}",k8s_namespace_name="${namespace}"`,
    status: ['status_code="STATUS_CODE_UNSET"', 'status_code="STATUS_CODE_ERROR"'],
  },
  nginx: {
    duration: 'nginx_ingress_controller_request_duration_seconds',
    counter: 'nginx_ingress_controller_requests',
    own: ({ namespace, name }) =>
      `service="controller",namespace="ingress",exported_service="${name}",exported_namespace="${namespace}"`,
    status: ['status="200"', 'status="502"'],
  },
} satisfies Record<string, Exporter>;

export function exportHistory(exporter: Exporter, service: ServiceHistory): Backfill {
  const { duration, counter, perSecond = 1, own, status, call } = exporter;
  const { namespace, pod, latency, traffic = stepUp(10), errors, cores = stepUp(0.1), calls = {} } = service;
  const counters: Record<string, Curve> = {};
  const whileRunning =
    (curve: Curve, times: Curve = () => 1): Curve =>
    (minutes) =>
      latency(minutes) === undefined ? undefined : (curve(minutes) ?? 0) * (times(minutes) ?? 0);

  function addSummary(metric: string, labels: string, requests: Curve, seconds: Curve): void {
    counters[`${metric}_count{${labels}}`] = whileRunning(requests);
    counters[`${metric}_sum{${labels}}`] = whileRunning(requests, (minutes) => (seconds(minutes) ?? 0) * perSecond);
  }
  function addStatus(label: string, share: Curve): void {
    addSummary(duration, `${own(service)},${label}`, whileRunning(traffic, share), latency);
    if (counter) counters[`${counter}{${own(service)},${label}}`] = whileRunning(traffic, share);
  }

  addStatus(status[0], (minutes) => 1 - (errors?.(minutes) ?? 0));
  if (errors) addStatus(status[1], errors);
  for (const [callee, seen] of Object.entries(calls)) if (call) addSummary(...call(service, callee), traffic, seen);
  const container = `{namespace="${namespace}",pod="${pod}",container="main"}`;
  counters[`container_cpu_usage_seconds_total${container}`] = whileRunning(cores);
  return { counters, gauges: { [`container_memory_working_set_bytes${container}`]: whileRunning(() => 2e8) } };
}
