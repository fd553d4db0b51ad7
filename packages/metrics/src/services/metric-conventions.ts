// The request metrics that meshes, proxies and libraries export. To add one, add an entry.

export interface RequestMetricConvention {
  name: string;
  /** The histogram or summary of durations, without `_count` or `_sum`. */
  duration: string;
  inMilliseconds?: true;
  /** The counter of requests that has the status, if that is not the histogram's own count. */
  counter?: string;
  /** Matchers that pick the requests that were served, so that none counts twice. */
  served?: string;
  /** Each of these selects failed requests. */
  failed: string[];
  /** The labels that may name the service and its namespace. The first that a series has is used. */
  service?: string[];
  namespace?: string[];
  /** The pod's labels are those of a proxy or a collector, and not of the service. */
  isRelayed?: true;
}

/** Metrics of calls, which name both ends. */
export interface CallMetricConvention extends Pick<RequestMetricConvention, 'name' | 'duration' | 'inMilliseconds'> {
  side: 'client' | 'server';
  matchers?: string;
  caller?: string[];
  callee: string[];
  callerNamespace?: string[];
  calleeNamespace?: string[];
}

export const SERVICE_LABEL_NAMES = ['service_name', 'application', 'app', 'service', 'deployment', 'job'];
export const NAMESPACE_LABEL_NAMES = ['k8s_namespace_name', 'namespace'];
export const POD_LABEL_NAMES = ['k8s_pod_name', 'pod', 'instance'];
export const VERSION_LABEL_NAMES = ['destination_version', 'service_version', 'version'];

const is5xx = (...labels: string[]): string[] => labels.map((label) => `${label}=~"5.*"`);
/** The gRPC codes that are the server's fault, by number and by name. */
const isGrpcFault = (...labels: string[]): string[] =>
  labels.map(
    (label) => `${label}=~"(?i)2|4|8|1[2-5]|unknown|deadline.*|resource.*|unimplemented|internal|unavailable|data.*"`,
  );

const ISTIO = { name: 'Istio', duration: 'istio_request_duration_milliseconds', inMilliseconds: true } as const;
const LINKERD = { name: 'Linkerd', duration: 'response_latency_ms', inMilliseconds: true } as const;
const SPANS = {
  name: 'span metrics',
  served: 'span_kind=~"SPAN_KIND_(SERVER|CONSUMER)"',
  failed: ['status_code="STATUS_CODE_ERROR"'],
  service: ['service_name', 'service'],
  namespace: ['k8s_namespace_name'],
  isRelayed: true as const,
};
const OTEL = { name: 'OpenTelemetry', service: ['service_name', 'exported_job', 'job'] };

/** A service that several of them measure is read from the first. */
export const REQUEST_METRIC_CONVENTIONS: RequestMetricConvention[] = [
  {
    ...ISTIO,
    counter: 'istio_requests_total',
    served: 'reporter=~"destination|waypoint"',
    failed: [...is5xx('response_code'), ...isGrpcFault('grpc_response_status')],
    service: ['destination_workload'],
    namespace: ['destination_workload_namespace'],
  },
  {
    ...LINKERD,
    counter: 'response_total',
    served: 'direction="inbound"',
    failed: ['classification="failure"'],
    service: ['deployment', 'statefulset', 'daemonset'],
  },
  { ...OTEL, duration: 'http_server_request_duration_seconds', failed: is5xx('http_response_status_code') },
  { ...OTEL, duration: 'http_server_duration_milliseconds', inMilliseconds: true, failed: is5xx('http_status_code') },
  {
    ...OTEL,
    duration: 'rpc_server_call_duration_seconds',
    failed: isGrpcFault('rpc_response_status_code', 'rpc_status_code'),
  },
  {
    ...OTEL,
    duration: 'rpc_server_duration_milliseconds',
    inMilliseconds: true,
    failed: isGrpcFault('rpc_grpc_status_code'),
  },
  {
    name: 'Micrometer',
    duration: 'http_server_requests_seconds',
    served: 'uri!~"/actuator.*"',
    failed: is5xx('status'),
  },
  {
    name: 'Micrometer',
    duration: 'grpc_server_processing_duration_seconds',
    failed: isGrpcFault('statusCode'),
    service: ['application', 'app', 'job'],
  },
  {
    name: 'gRPC',
    duration: 'grpc_server_handling_seconds',
    counter: 'grpc_server_handled_total',
    failed: isGrpcFault('grpc_code'),
  },
  { name: 'gRPC', duration: 'grpc_server_call_duration_seconds', failed: isGrpcFault('grpc_status') },
  {
    name: 'HTTP',
    duration: 'http_request_duration_seconds',
    counter: 'http_requests_total',
    failed: is5xx('status_code', 'status', 'code'),
  },
  { ...SPANS, duration: 'traces_span_metrics_duration_milliseconds', inMilliseconds: true },
  { ...SPANS, duration: 'traces_span_metrics_duration_seconds' },
  { ...SPANS, duration: 'traces_spanmetrics_latency' },
  { ...SPANS, duration: 'duration_milliseconds', inMilliseconds: true },
  {
    name: 'ingress-nginx',
    duration: 'nginx_ingress_controller_request_duration_seconds',
    counter: 'nginx_ingress_controller_requests',
    failed: is5xx('status'),
    service: ['exported_service', 'service'],
    namespace: ['exported_namespace', 'namespace'],
    isRelayed: true,
  },
];

const GRAPH = { name: 'service graph', caller: ['client'], callee: ['server'], callerNamespace: [] };
const OTEL_CLIENT = {
  name: OTEL.name,
  side: 'client' as const,
  caller: [...new Set([...OTEL.service, ...SERVICE_LABEL_NAMES])],
  callee: ['server_address', 'net_peer_name'],
};

export const CALL_METRIC_CONVENTIONS: CallMetricConvention[] = [
  {
    ...ISTIO,
    side: 'client',
    matchers: 'reporter="source"',
    caller: ['source_workload'],
    callerNamespace: ['source_workload_namespace'],
    callee: ['destination_workload', 'destination_service_name'],
    calleeNamespace: ['destination_workload_namespace'],
  },
  {
    ...LINKERD,
    side: 'client',
    matchers: 'direction="outbound"',
    caller: ['deployment', 'statefulset', 'daemonset'],
    callee: ['dst_deployment', 'dst_statefulset', 'dst_service'],
    calleeNamespace: ['dst_namespace'],
  },
  { ...GRAPH, side: 'client', duration: 'traces_service_graph_request_client_seconds' },
  { ...GRAPH, side: 'server', duration: 'traces_service_graph_request_server_seconds' },
  { ...OTEL_CLIENT, duration: 'http_client_request_duration_seconds' },
  { ...OTEL_CLIENT, duration: 'http_client_duration_milliseconds', inMilliseconds: true },
  { ...OTEL_CLIENT, duration: 'rpc_client_call_duration_seconds' },
  { ...OTEL_CLIENT, duration: 'rpc_client_duration_milliseconds', inMilliseconds: true },
  { ...OTEL_CLIENT, duration: 'db_client_operation_duration_seconds' },
  { name: 'Micrometer', side: 'client', duration: 'http_client_requests_seconds', callee: ['client_name'] },
  { name: 'gRPC', side: 'client', duration: 'grpc_client_call_duration_seconds', callee: ['grpc_target'] },
];
