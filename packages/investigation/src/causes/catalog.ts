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

/** A cause's row in docs/reference/causes.md, which `npm run docs:generate` writes. */
interface CauseDescription {
  /** The table that holds the row. */
  group: string;
  shownBy: string;
  /** It is left out if the cause never gets a plan. */
  fix?: string;
}

const CLIENT_SETTINGS = ['dependency-address', 'dependency-port', 'dependency-credentials', 'dependency-dns'] as const;

export const CAUSE_CATALOG = {
  'service-account-missing': {
    group: 'admission',
    shownBy: 'A workload lacks pods, and the service account that it names does not exist now',
    fix: 'Rollback, if the name changed',
  },
  'quota-cpu': {
    group: 'admission',
    shownBy:
      "A quota refuses a pod's CPU, or has less left than one more pod needs. Or the quota demands a request or a limit that the pod leaves out",
    fix: 'Rollback, if only one workload is blocked and its amount changed',
  },
  'quota-memory': {
    group: 'admission',
    shownBy: 'As for `quota-cpu`, but for memory',
    fix: 'Rollback, if only one workload is blocked and its amount changed',
  },
  'quota-pods': { group: 'admission', shownBy: 'A quota allows no more pods' },
  'quota-services': {
    group: 'admission',
    shownBy:
      'The quota of Services is full, and a workload lacks one. It should have one if a client or an Ingress addresses it, or if every other workload has one',
  },
  'quota-storage': {
    group: 'admission',
    shownBy:
      'A quota refuses a claim. Or a claim is missing, and the quota is full or has less left than any free volume holds',
  },
  'quota-exceeded': { group: 'admission', shownBy: 'A quota refuses any other resource' },
  'admission-denied': {
    group: 'admission',
    shownBy:
      'Pod Security, a LimitRange, a policy or a webhook refuses the pods. If a webhook does not answer, the finding names its configuration',
    fix: 'Rollback, unless the webhook is down',
  },

  'insufficient-cpu': {
    group: 'scheduling',
    shownBy: 'No usable node has enough CPU left for the request',
    fix: 'Rollback, if the request changed',
  },
  'insufficient-memory': {
    group: 'scheduling',
    shownBy: 'No usable node has enough memory left for the request',
    fix: 'Rollback, if the request changed',
  },
  'insufficient-resource': {
    group: 'scheduling',
    shownBy: 'No usable node has enough of another resource, such as a GPU',
    fix: 'Rollback, if the request changed',
  },
  'node-selector': {
    group: 'scheduling',
    shownBy: 'No node has the labels that the pod selects',
    fix: 'Rollback, if the selector changed',
  },
  'node-affinity': {
    group: 'scheduling',
    shownBy: 'Some node has the selected labels, but none meets the required affinity of the pod or of its volume',
    fix: 'Rollback, if the rule changed',
  },
  'pod-affinity': {
    group: 'scheduling',
    shownBy: "The pod's affinity excludes every usable node",
    fix: 'Rollback, if the rule changed',
  },
  'pod-anti-affinity': {
    group: 'scheduling',
    shownBy: "The pod's anti-affinity excludes every usable node",
    fix: 'Rollback, if the rule changed',
  },
  'topology-spread': {
    group: 'scheduling',
    shownBy: 'A spread constraint excludes every usable node',
    fix: 'Rollback, if the rule changed',
  },
  'taint-untolerated': {
    group: 'scheduling',
    shownBy: 'The nodes that the pod wants have a taint that it does not tolerate',
    fix: 'Rollback, if tolerations or placement changed',
  },
  'node-cordoned': {
    group: 'scheduling',
    shownBy: 'The nodes that would take the pod are cordoned',
    fix: 'Rollback, if placement changed. Otherwise uncordon, if the cordon of one healthy worker is the only obstacle',
  },
  'host-port-taken': {
    group: 'scheduling',
    shownBy: 'The host port is in use on every usable node',
    fix: 'Rollback, if the ports changed',
  },
  'never-scheduled': {
    group: 'scheduling',
    shownBy:
      'A scheduling gate holds the pod, or its scheduler has not answered in 5 seconds. The default scheduler has 30',
    fix: 'Rollback, if the gate or the scheduler changed',
  },
  unschedulable: {
    group: 'scheduling',
    shownBy:
      'The scheduler gives another reason, or too little can be read to choose between its reasons. Its words are quoted',
    explains: 'how',
  },

  'pvc-missing': {
    group: 'storage',
    shownBy: 'The claim is gone, or the volume that it names is',
    fix: 'Rollback, if the volumes changed',
  },
  'pvc-storage-class': {
    group: 'storage',
    shownBy: 'The storage class does not exist or has no volume. Or its provisioner fails, or is silent for 2 minutes',
    fix: 'Rollback, if the volumes changed',
  },
  'pvc-capacity': {
    group: 'storage',
    shownBy: 'The volume that best fits the claim is too small',
    fix: 'Rollback, if the volumes changed',
  },
  'pvc-access-mode': {
    group: 'storage',
    shownBy: 'The volume that best fits the claim lacks its access mode',
    fix: 'Rollback, if the volumes changed',
  },
  'pvc-selector': {
    group: 'storage',
    shownBy: 'The volume that best fits the claim lacks the labels that it selects',
    fix: 'Rollback, if the volumes changed',
  },
  'pv-occupied': {
    group: 'storage',
    shownBy: 'The volume belongs to another claim, or another pod or node holds it',
    fix: 'Rollback, if the volumes changed',
  },
  'mount-failed': {
    group: 'storage',
    shownBy: 'The volume cannot be mounted or attached, for a reason other than a missing ConfigMap or Secret',
    fix: 'Rollback, if the volumes changed',
  },
  'volume-permission': {
    group: 'storage',
    shownBy:
      "The container's last error is a permission error on a mounted path, or says that the file system is read-only",
    fix: 'Rollback, if the volumes, the security context or the image changed',
  },
  'volume-full': {
    group: 'storage',
    shownBy: 'The log says that no space is left. Or an alert or Prometheus says that the claim is filling up',
    fix: 'Rollback, if the volumes changed',
  },

  'image-not-found': {
    group: 'start-up',
    shownBy: 'The pull error says that the image or its tag does not exist',
    fix: 'Rollback, if the image or its credentials changed',
  },
  'image-invalid': {
    group: 'start-up',
    shownBy: 'The pull error says that the image is not valid',
    fix: 'Rollback, if the image or its credentials changed',
  },
  'image-unauthorized': {
    group: 'start-up',
    shownBy: 'The registry refuses the credentials, or asks for some',
    fix: 'Rollback, if the image or its credentials changed',
  },
  'image-rate-limited': {
    group: 'start-up',
    shownBy: 'The registry refuses because of too many pulls',
    fix: 'Rollback, if the registry changed',
  },
  'image-pull-failed': {
    group: 'start-up',
    shownBy: 'The pull fails for another reason, or its events are gone',
    fix: 'Rollback, if the image changed',
  },
  'registry-unreachable': {
    group: 'start-up',
    shownBy: 'The node cannot reach the registry',
    fix: 'Rollback, if the registry changed',
  },
  'config-missing': {
    group: 'start-up',
    shownBy:
      'The kubelet says that a ConfigMap or one of its keys is missing. With no such message, the container refers to one that cannot be shown to exist. Or a `subPath` names no key, and the program fails on the directory that it gets instead',
  },
  'secret-missing': { group: 'start-up', shownBy: 'As for `config-missing`, but for a Secret' },
  'sandbox-failed': {
    group: 'start-up',
    shownBy: "The pod's sandbox cannot be made, either because of its spec or repeatedly",
    fix: 'Rollback, if the spec is at fault',
  },
  'start-failed': {
    group: 'start-up',
    shownBy: 'The command cannot be run, or the container cannot be created',
    fix: 'Rollback',
  },
  'hook-failed': {
    group: 'start-up',
    shownBy: 'A postStart hook fails, or has not returned after 2 minutes',
    fix: 'Rollback',
  },

  'oom-killed': {
    group: 'running',
    shownBy:
      'The runtime says that it killed a container or its sandbox for memory. Exit code 137 alone counts only if the limit is 6Mi or less, or was just lowered. Or the fatal log line is an exhausted heap, such as `OutOfMemoryError`',
    fix: 'Restore the limit, if it was just lowered. Otherwise double it, or for a small limit quadruple it up to 256Mi, and give at least 64Mi. For an exhausted heap, rollback',
  },
  'app-error': {
    group: 'running',
    shownBy:
      'The program exits with an error that no probe or hook brought about, and its fatal log line is quoted. Or a Ready pod keeps logging an error',
    fix: 'Rollback',
    explains: 'how',
  },
  'exits-immediately': {
    group: 'running',
    shownBy: 'A container that should stay up exits with code 0',
    fix: 'Rollback',
    mayFollowSibling: true,
    yieldsTo: ['dependency-credentials', 'dependency-dns'],
  },
  'port-conflict': {
    group: 'running',
    shownBy:
      'The log says that the address is in use. Or a failing or unready container claims the same port as another in its pod',
    fix: 'Rollback',
  },
  'scaled-to-zero': {
    group: 'running',
    shownBy:
      'A workload has no replicas, and either you asked about it or a Service has nothing else behind it. It is no fault if KEDA, Knative or `minReplicas: 0` scaled it down. Nor is it behind a `NAME-preview` or `NAME-canary` Service that nobody calls, while `NAME` is served',
    fix: "Scale to 1, or to its autoscaler's minimum",
  },
  evicted: {
    group: 'running',
    shownBy:
      'A pod was evicted in the last 15 minutes, and no replacement has yet shown that it can last. For a bare pod or an unfinished Job, an eviction of any age counts',
  },
  'job-failed': {
    group: 'running',
    shownBy:
      'A Job has reached its back-off limit or its deadline, or has a failed pod, and has not succeeded since. The log line is quoted',
    explains: 'how',
  },
  'job-sidecar': {
    group: 'running',
    shownBy:
      "A Job's container has finished, and a sidecar keeps the pod running. A container that is not known as a sidecar is reported only after 10 minutes",
  },
  'rollout-aborted': {
    group: 'running',
    shownBy: "An Argo Rollout's update was aborted",
    fix: '`undo_rollout`, unless the analysis itself broke',
    explains: 'how',
  },
  'schedule-missed': {
    group: 'running',
    shownBy: "A CronJob's controller reports a missed start, or a schedule or time zone that it cannot read",
  },
  'rollout-stuck': {
    group: 'running',
    shownBy:
      'A rollout missed its progress deadline, its new pods stay unready, or an init container has waited in a loop for 30 seconds. Nothing more specific was found',
    fix: 'Rollback',
    explains: 'nothing',
  },
  'autoscaler-blocked': {
    group: 'running',
    shownBy: 'An autoscaler cannot read its target or its metrics, or is held at `maxReplicas`',
    isLatent: true,
  },
  'disruption-blocked': {
    group: 'running',
    shownBy:
      'A disruption budget holds a pod on a cordoned node now. Or it allows no eviction even with every pod ready, and no operator owns it',
    isLatent: true,
  },

  'liveness-port': {
    group: 'probes',
    shownBy:
      "Nothing answers on the liveness probe's port, and the container serves on another. Or the port's name is not declared",
    fix: 'Rollback',
  },
  'liveness-protocol': {
    group: 'probes',
    shownBy:
      "The liveness probe gets a reply in another protocol, or its port is known to serve another: HTTP, HTTPS, gRPC or a data store's",
    fix: 'Rollback',
  },
  'liveness-timing': {
    group: 'probes',
    shownBy:
      "The container has no startup probe, and is killed at the first chance, before it has ever answered. Or the probe's command outlasts a timeout of 5 seconds or less",
    fix: 'Rollback',
    yieldsTo: CLIENT_SETTINGS,
  },
  'liveness-failing': {
    group: 'probes',
    shownBy:
      'A liveness probe with none of those three faults kills the container. Or it is killed after waiting over 30 seconds for one thing',
    fix: 'Rollback',
    explains: 'how',
  },
  'readiness-port': {
    group: 'probes',
    shownBy: 'As for `liveness-port`, but for the readiness probe',
    fix: 'Rollback',
  },
  'readiness-protocol': {
    group: 'probes',
    shownBy: 'As for `liveness-protocol`, but for the readiness probe',
    fix: 'Rollback',
  },
  'readiness-failing': {
    group: 'probes',
    shownBy:
      'The readiness probe gets a reply that waiting does not cure, such as 404, or three bad replies, or no reply for 2 minutes. Or the server listens only on 127.0.0.1, or the container was ready before',
    fix: 'Rollback',
    explains: 'how',
  },
  'startup-probe-failing': {
    group: 'probes',
    shownBy: 'The startup probe kills the container, or can never pass',
    fix: 'Rollback',
    explains: 'how',
  },

  'finalizer-stuck': {
    group: 'terminating',
    shownBy:
      "A pod, claim, Service, workload or namespace still has a finalizer 5 seconds after its deletion time. Kubernetes' own finalizers have 2 minutes",
  },
  'prestop-stuck': {
    group: 'terminating',
    shownBy:
      'A preStop hook sleeps through a lengthened grace period, sleeps for 5 minutes, or runs a minute longer than it sleeps. `describe` shows no hooks, so this needs the API or JSON',
  },

  'dependency-address': {
    group: 'dependencies',
    shownBy:
      "The client uses an address that no Service has. That counts if its log fails on the address, an init container has waited 15 seconds for it, a rollout just replaced it, or it is nearly a Service's name. Or a variable is named after one Service and holds another, or holds `localhost` while the log shows refusals there",
    fix: 'Rollback, if that setting changed',
    yieldsTo: ['dependency-credentials'],
  },
  'dependency-port': {
    group: 'dependencies',
    shownBy:
      'A setting or the log has a port that the Service lacks. Or one client alone cannot connect to a healthy MySQL',
    fix: 'Rollback, if that setting changed',
  },
  'dependency-credentials': {
    group: 'dependencies',
    shownBy:
      "The client's log shows that the server refuses its login. A 401 counts if the client is failing, or logs little else. With no log, it is a failing client whose only change is a credential, or that has one in plain text while its siblings do not",
    fix: 'Rollback, if that setting changed',
  },
  'dependency-dns': {
    group: 'dependencies',
    shownBy:
      "The client cannot resolve a Service that exists. Or `dnsPolicy` or `hostAliases` bypasses the cluster's DNS",
    fix: 'Rollback, if that setting changed',
  },
  'database-read-only': {
    group: 'dependencies',
    shownBy:
      "A client's log says that the database refuses writes. Or the database's own arguments or configuration show it, while a client is in trouble",
    fix: 'Rollback, if that setting changed',
  },
  'database-connections': {
    group: 'dependencies',
    shownBy:
      "A client's log says that the database has too many connections. Or the database's own arguments or configuration show it, while a client is in trouble",
    fix: 'Rollback, if that setting changed',
  },

  'service-selector': {
    group: 'routing',
    shownBy:
      'A Service selects no pod, and either someone calls it or its workload is left unreachable. Or it also selects pods that do not serve the port',
  },
  'service-port': {
    group: 'routing',
    shownBy:
      "The pods do not declare the target port, are not probed on it and do not listen on it. Or the Service's port differs from the one that both clients and pods use. If the server listens only on 127.0.0.1 and refuses callers, the finding names the workload",
  },
  'service-protocol': { group: 'routing', shownBy: 'The Service and the container give one port different protocols' },
  'route-misdirected': {
    group: 'routing',
    shownBy:
      "A gateway's route is named after one Service and leads to another. The finding names the first. Routes are read from Spring Cloud Gateway, nginx and variables",
    fix: 'Rollback of a failing gateway, if the route changed',
  },
  'ingress-broken': {
    group: 'routing',
    shownBy:
      'An Ingress leads to a Service or a port that does not exist. Or its controller rejects it, or it has no address and its IngressClass does not exist',
  },
  'load-balancer-failed': {
    group: 'routing',
    shownBy: "In the last 20 minutes, the controller has reported that it cannot make a Service's load balancer",
  },
  'network-policy': {
    group: 'routing',
    shownBy:
      'Network policies forbid a call that a client is set up to make, or forbid its DNS. The finding names the policy',
  },

  'operator-error': {
    group: 'operators',
    shownBy: 'An operator other than those below reports an error on its resource',
  },
  'certificate-failing': { group: 'operators', shownBy: 'A certificate is not being issued or renewed' },
  'secret-sync-failed': { group: 'operators', shownBy: 'The resource that should write a Secret fails to' },
  'route-rejected': { group: 'operators', shownBy: 'A Gateway API route or listener is not accepted' },
  'sync-failed': { group: 'operators', shownBy: 'Argo CD or Flux cannot sync' },
  'resource-unhealthy': {
    group: 'operators',
    shownBy: 'A resource is not healthy, and nothing says why',
    explains: 'how',
  },

  'kubelet-down': {
    group: 'nodes',
    shownBy:
      'The node has stopped reporting, systemd says that the kubelet is down, or a pod has the event `NodeNotReady`',
  },
  'runtime-down': {
    group: 'nodes',
    shownBy: 'The kubelet says that its runtime is down, or cannot reach its socket. Or systemd says so',
  },
  'kube-proxy-down': {
    group: 'nodes',
    shownBy:
      'systemd says that kube-proxy is down, or its pod fails on this node and not on all. Where it is not a pod, it is inferred from sound Services that one node cannot reach',
  },
  'scheduler-down': {
    group: 'nodes',
    shownBy:
      'No copy of the scheduler is running. Or pods get no answer from it, and it has handled none since. If there is no control-plane node to name, those pods are `never-scheduled` instead',
  },
  'node-not-ready': {
    group: 'nodes',
    shownBy: 'The node is not ready for another reason, such as its network plug-in',
    explains: 'how',
  },
  'node-pressure': { group: 'nodes', shownBy: 'The node is short of memory, disk or process ids' },
  'node-network-delay': {
    group: 'nodes',
    shownBy:
      "An alert is about a node's network latency. Or the slow services share a node, and no one service accounts for them",
  },
  'node-packet-loss': { group: 'nodes', shownBy: "An alert is about a node's retransmissions or dropped packets" },

  'bad-release': {
    group: 'performance',
    shownBy:
      'The trouble began within 10 minutes after a rollout, or shows only in a new `version`. Logs can also show it',
    fix: 'Rollback. If the release changed configuration, `helm_rollback` or advice. If only logs show it, advice',
  },
  'traffic-surge': {
    group: 'performance',
    shownBy: 'Traffic rose by half or more, no later than the trouble began',
    fix: 'Up to twice the replicas, if CPU or memory rose too and the Deployment has no autoscaler',
  },
  'pod-degraded': {
    group: 'performance',
    shownBy: 'One pod is abnormal, and the others are well',
    fix: "Delete the pod, if it is a Deployment's and another pod is Ready",
    explains: 'how',
  },
  'cpu-saturated': {
    group: 'performance',
    shownBy:
      'CPU use rose or came near the limit, or Prometheus shows a container throttled at its limit. With alerts alone, one reports throttling or doubled CPU use where the slowness begins',
    fix: 'Twice the limit, if Prometheus shows the throttling',
  },
  'memory-pressure': { group: 'performance', shownBy: 'Memory use rose, or came near the limit', explains: 'how' },
  'code-fault': {
    group: 'performance',
    shownBy: 'Calls, spans or log lines appeared or vanished. Or a service that this one calls gets no more requests',
    explains: 'how',
  },
  'service-errors': {
    group: 'performance',
    shownBy: 'The errors start at this service, and their reason was not measured',
    explains: 'how',
  },
  'service-slow': {
    group: 'performance',
    shownBy: 'The slowness starts at this service, and its reason was not measured',
    explains: 'how',
  },
  'network-delay': {
    group: 'performance',
    shownBy:
      'Callers wait longer than the service takes. With alerts alone, the slowness begins at a service that has no CPU alert. That is inferred by elimination, so its confidence is 0.7 at most',
    explains: 'how',
    isByElimination: true,
  },
  'requests-failing': {
    group: 'performance',
    shownBy:
      'Error alerts fire along a chain of calls, with no other cause, and the finding names the deepest service. Or a log shows only that requests fail',
    explains: 'nothing',
  },

  'metric-localized': {
    group: 'expressions',
    shownBy: 'One value of a label accounts for the change',
    explains: 'how',
  },
  'metric-changed': {
    group: 'expressions',
    shownBy: 'The value has left its usual level, and no label accounts for that',
    explains: 'how',
  },
  'metric-missing': { group: 'expressions', shownBy: 'A series has stopped', explains: 'how' },
  'metric-threshold': {
    group: 'expressions',
    shownBy: 'The value is past its threshold, and nothing more is known',
    explains: 'nothing',
  },

  unknown: {
    group: 'other',
    shownBy: 'A workload or node is unhealthy, and no other cause fits. The finding quotes what Kubernetes says of it',
    explains: 'nothing',
  },
} as const satisfies Record<string, CauseDescription & CauseTraits<string>>;

export type Cause = keyof typeof CAUSE_CATALOG;

/** The checks on metrics are data, which a team can extend, so they may name a cause that is not listed here. */
export const getCauseTraits = (cause: Cause): Partial<CauseDescription> & CauseTraits =>
  Object.hasOwn(CAUSE_CATALOG, cause) ? CAUSE_CATALOG[cause] : {};
