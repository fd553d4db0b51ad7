// What kubectl prints for a pod of a service in a mesh, with a fault planted in its main container.
export const POD = 'checkout-7d9f6c5b8-x2v8k';

export interface Fault {
  phase?: string;
  /** The lines from `State` to `Restart Count`. */
  status: string;
  /** Type, reason, age, source and message, with two spaces between them. */
  events: string[];
}

const STARTED = 'Mon, 01 Mar 2027 09:12:04 +0000';
const digest = (seed: string): string => seed.repeat(16);
const indented = (text: string): string => text.replace(/^/gm, '    ');

const MAIN = `    Limits:
      cpu:     1
      memory:  256Mi
    Requests:
      cpu:      250m
      memory:   256Mi
    Liveness:   http-get http://:8080/healthz delay=10s timeout=1s period=10s #success=1 #failure=3
    Readiness:  http-get http://:8080/ready delay=5s timeout=1s period=5s #success=1 #failure=3
    Environment Variables from:
      checkout-settings  ConfigMap  Optional: false
    Environment:
      POD_NAME:                     ${POD} (v1:metadata.name)
      JAVA_TOOL_OPTIONS:            -XX:MaxRAMPercentage=75 -XX:+ExitOnOutOfMemoryError
      DB_URL:                       jdbc:postgresql://orders-db.databases.svc.cluster.local:5432/orders
      DB_PASSWORD:                  <set to the key 'password' in secret 'checkout-db'>  Optional: false
      PAYMENT_API_TOKEN:            planted-in-env
      CART_ADDR:                    cart.shop.svc.cluster.local:7070
      OTEL_EXPORTER_OTLP_ENDPOINT:  http://otel-collector.monitoring.svc.cluster.local:4317
    Mounts:
      /etc/checkout from settings (ro)
      /var/run/secrets/kubernetes.io/serviceaccount from kube-api-access-9k2lp (ro)`;

const PROXY = `  istio-proxy:
    Container ID:  containerd://${digest('91be')}
    Image:         registry.example.com/istio/proxyv2:1.24.2
    Image ID:      registry.example.com/istio/proxyv2@sha256:${digest('c07d')}
    Port:          15090/TCP
    Host Port:     0/TCP
    Args:
      proxy
      sidecar
      --domain
      $(POD_NAMESPACE).svc.cluster.local
      --proxyLogLevel=warning
      --proxyComponentLogLevel=misc:error
      --log_output_level=default:info
    State:          Running
      Started:      ${STARTED}
    Ready:          True
    Restart Count:  0
    Limits:
      cpu:     2
      memory:  1Gi
    Requests:
      cpu:      100m
      memory:   128Mi
    Readiness:  http-get http://:15021/healthz/ready delay=0s timeout=3s period=15s #success=1 #failure=4
    Startup:    http-get http://:15021/healthz/ready delay=0s timeout=3s period=1s #success=1 #failure=600
    Environment:
      PILOT_CERT_PROVIDER:           istiod
      CA_ADDR:                       istiod.istio-system.svc:15012
      POD_NAME:                      ${POD} (v1:metadata.name)
      POD_NAMESPACE:                 shop (v1:metadata.namespace)
      INSTANCE_IP:                    (v1:status.podIP)
      SERVICE_ACCOUNT:                (v1:spec.serviceAccountName)
      HOST_IP:                        (v1:status.hostIP)
      ISTIO_CPU_LIMIT:               2 (limits.cpu)
      ISTIO_META_APP_CONTAINERS:     app
      ISTIO_META_CLUSTER_ID:         Kubernetes
      ISTIO_META_NODE_NAME:           (v1:spec.nodeName)
      ISTIO_META_INTERCEPTION_MODE:  REDIRECT
      ISTIO_META_WORKLOAD_NAME:      checkout
      ISTIO_META_OWNER:              kubernetes://apis/apps/v1/namespaces/shop/deployments/checkout
      ISTIO_META_MESH_ID:            cluster.local
      TRUST_DOMAIN:                  cluster.local
    Mounts:
      /etc/istio/proxy from istio-envoy (rw)
      /var/lib/istio/data from istio-data (rw)
      /var/run/secrets/istio from istiod-ca-cert (rw)
      /var/run/secrets/kubernetes.io/serviceaccount from kube-api-access-9k2lp (ro)`;

const REST = `Conditions:
  Type                        Status
  PodReadyToStartContainers   True
  Initialized                 True
  Ready                       False
  ContainersReady             False
  PodScheduled                True
Volumes:
  istio-envoy:
    Type:       EmptyDir (a temporary directory that shares a pod's lifetime)
    Medium:     Memory
    SizeLimit:  <unset>
  istio-data:
    Type:       EmptyDir (a temporary directory that shares a pod's lifetime)
    Medium:
    SizeLimit:  <unset>
  istiod-ca-cert:
    Type:      ConfigMap (a volume populated by a ConfigMap)
    Name:      istio-ca-root-cert
    Optional:  false
  settings:
    Type:      ConfigMap (a volume populated by a ConfigMap)
    Name:      checkout-files
    Optional:  false
  kube-api-access-9k2lp:
    Type:                    Projected (a volume that contains injected data from multiple sources)
    TokenExpirationSeconds:  3607
    ConfigMapName:           kube-root-ca.crt
    ConfigMapOptional:       <nil>
    DownwardAPI:             true
QoS Class:                   Burstable
Node-Selectors:              <none>
Tolerations:                 node.kubernetes.io/not-ready:NoExecute op=Exists for 300s
                             node.kubernetes.io/unreachable:NoExecute op=Exists for 300s`;

function eventTable(events: string[]): string {
  const rows = [
    'Type  Reason  Age  From  Message',
    '----  ------  ----  ----  -------',
    `Normal  Scheduled  48m  default-scheduler  Successfully assigned shop/${POD} to worker-2`,
    'Normal  Pulled  48m  kubelet  Container image "registry.example.com/istio/proxyv2:1.24.2" already present on machine',
    'Normal  Created  48m  kubelet  Created container istio-proxy',
    'Normal  Started  48m  kubelet  Started container istio-proxy',
    ...events,
  ].map((row) => row.split('  '));
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) => `  ${row.map((cell, at) => cell.padEnd(width(at))).join('  ')}`.trimEnd()).join('\n');
}

export const renderKubectlDescribe = ({ phase = 'Running', status, events }: Fault): string => `Name:             ${POD}
Namespace:        shop
Priority:         0
Service Account:  checkout
Node:             worker-2/10.1.0.12
Start Time:       ${STARTED}
Labels:           app.kubernetes.io/instance=shop
                  app.kubernetes.io/name=checkout
                  pod-template-hash=7d9f6c5b8
                  security.istio.io/tlsMode=istio
                  service.istio.io/canonical-name=checkout
                  service.istio.io/canonical-revision=latest
Annotations:      checksum/config: ${digest('5e0a')}
                  istio.io/rev: default
                  kubectl.kubernetes.io/default-container: app
                  kubectl.kubernetes.io/default-logs-container: app
                  prometheus.io/path: /stats/prometheus
                  prometheus.io/port: 15020
                  prometheus.io/scrape: true
Status:           ${phase}
IP:               10.244.2.37
IPs:
  IP:           10.244.2.37
Controlled By:  ReplicaSet/checkout-7d9f6c5b8
Containers:
  app:
    Container ID:   containerd://${digest('3fa8')}
    Image:          registry.example.com/shop/checkout:2.14.0
    Image ID:       registry.example.com/shop/checkout@sha256:${digest('d41c')}
    Port:           8080/TCP
    Host Port:      0/TCP
${indented(status)}
${MAIN}
${PROXY}
${REST}
Events:
${eventTable(events)}
`;
