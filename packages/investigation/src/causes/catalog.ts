// Every cause that an analyzer may name. The codes are stable, because policies and metrics use them.

export interface CauseTraits<Code = Cause> {
  /**
   * `why`, the default, names what to change. `how` says how a workload fails, so it yields to any likely `why` of the same
   * resource, and may be the symptom of a fault elsewhere. `nothing` says only where to look, and yields to all others.
   */
  explains?: 'why' | 'how' | 'nothing';
  /** Causes that lie deeper. On the same resource they win, unless their evidence is weaker. */
  yieldsTo?: readonly Code[];
  /** It fails no request by itself, but blocks something later, such as scaling or a drain. */
  isLatent?: true;
  /** It is inferred from the lack of any other fault, so a fresh one that names its cause ranks above it. */
  isByElimination?: true;
  /** The fault of another container of the pod can bring it about. */
  mayFollowSibling?: true;
}

const CLIENT_SETTINGS = ['dependency-address', 'dependency-port', 'dependency-credentials', 'dependency-dns'] as const;

const CATALOG = {
  // Admission
  'service-account-missing': {},
  'quota-cpu': {},
  'quota-memory': {},
  'quota-pods': {},
  'quota-services': {},
  'quota-storage': {},
  'quota-exceeded': {},
  'admission-denied': {},

  // Scheduling
  'insufficient-cpu': {},
  'insufficient-memory': {},
  'insufficient-resource': {},
  'node-selector': {},
  'node-affinity': {},
  'pod-affinity': {},
  'pod-anti-affinity': {},
  'topology-spread': {},
  'taint-untolerated': {},
  'node-cordoned': {},
  'host-port-taken': {},
  'never-scheduled': {},
  unschedulable: { explains: 'how' },

  // Storage
  'pvc-missing': {},
  'pvc-storage-class': {},
  'pvc-capacity': {},
  'pvc-access-mode': {},
  'pvc-selector': {},
  'pv-occupied': {},
  'mount-failed': {},
  'volume-permission': {},
  'volume-full': {},

  // Start-up
  'image-not-found': {},
  'image-invalid': {},
  'image-unauthorized': {},
  'image-rate-limited': {},
  'image-pull-failed': {},
  'registry-unreachable': {},
  'config-missing': {},
  'secret-missing': {},
  'sandbox-failed': {},
  'start-failed': {},
  'hook-failed': {},

  // Running
  'oom-killed': {},
  'app-error': { explains: 'how' },
  'exits-immediately': { mayFollowSibling: true, yieldsTo: ['dependency-credentials', 'dependency-dns'] },
  'port-conflict': {},
  'scaled-to-zero': {},
  evicted: {},
  'job-failed': { explains: 'how' },
  'job-sidecar': {},
  'rollout-aborted': { explains: 'how' },
  'schedule-missed': {},
  'rollout-stuck': { explains: 'nothing' },
  'autoscaler-blocked': { isLatent: true },
  'disruption-blocked': { isLatent: true },

  // Probes
  'liveness-port': {},
  'liveness-protocol': {},
  'liveness-timing': { yieldsTo: CLIENT_SETTINGS },
  'liveness-failing': { explains: 'how' },
  'readiness-port': {},
  'readiness-protocol': {},
  'readiness-failing': { explains: 'how' },
  'startup-probe-failing': { explains: 'how' },

  // Terminating
  'finalizer-stuck': {},
  'prestop-stuck': {},

  // Dependencies
  'dependency-address': { yieldsTo: ['dependency-credentials'] },
  'dependency-port': {},
  'dependency-credentials': {},
  'dependency-dns': {},
  'database-read-only': {},
  'database-connections': {},

  // Routing
  'service-selector': {},
  'service-port': {},
  'service-protocol': {},
  'route-misdirected': {},
  'ingress-broken': {},
  'load-balancer-failed': {},
  'network-policy': {},

  // Operators
  'operator-error': {},
  'certificate-failing': {},
  'secret-sync-failed': {},
  'route-rejected': {},
  'sync-failed': {},
  'resource-unhealthy': { explains: 'how' },

  // Nodes
  'kubelet-down': {},
  'runtime-down': {},
  'kube-proxy-down': {},
  'scheduler-down': {},
  'node-not-ready': { explains: 'how' },
  'node-pressure': {},
  'node-network-delay': {},
  'node-packet-loss': {},

  // Performance
  'bad-release': {},
  'traffic-surge': {},
  'pod-degraded': { explains: 'how' },
  'cpu-saturated': {},
  'memory-pressure': { explains: 'how' },
  'code-fault': { explains: 'how' },
  'service-errors': { explains: 'how' },
  'service-slow': { explains: 'how' },
  'network-delay': { explains: 'how', isByElimination: true },
  'requests-failing': { explains: 'nothing' },

  // An alert's own expression
  'metric-localized': { explains: 'how' },
  'metric-changed': { explains: 'how' },
  'metric-missing': { explains: 'how' },
  'metric-threshold': { explains: 'nothing' },

  // No cause
  unknown: { explains: 'nothing' },
} as const satisfies Record<string, CauseTraits<string>>;

export type Cause = keyof typeof CATALOG;

export const CAUSE_CODES = Object.keys(CATALOG) as Cause[];

/** The checks on metrics are data, which a team can extend, so they may name a cause that is not listed here. */
export const getCauseTraits = (cause: Cause): CauseTraits => (Object.hasOwn(CATALOG, cause) ? CATALOG[cause] : {});
