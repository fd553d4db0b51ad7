// A namespace of 40 Deployments with 5 pods each, of which the first Deployment crashes, at the size of real objects.
const range = (length: number) => Array.from({ length }, (_, index) => index);
const APPS = range(40).map((index) => `app${index}`);
const SUFFIXES = ['b2c4d', 'f5g6h', 'j7k8l', 'm9n2p', 'q4r5s'];
const HASH = '5d9f7c6b4';
const ENV = range(25).map((index) => ({ name: `SETTING_${index}`, value: `a-value-of-the-usual-length-${index}` }));
const ago = (minutes: number) => new Date(Date.now() - minutes * 60_000).toISOString();

/** The API server's note of who wrote each field, which is about a third of an object. */
const fieldsOf = (value) =>
  typeof value === 'object'
    ? Object.fromEntries(Object.entries(value).map(([key, field]) => [`f:${key}`, fieldsOf(field)]))
    : {};

function statusOf(app: string) {
  const crashes = app === APPS[0];
  const condition = (type: string) => ({
    type,
    status: crashes && type.endsWith('Ready') ? 'False' : 'True',
    lastTransitionTime: ago(600),
  });
  const run = crashes
    ? {
        restartCount: 9,
        state: { waiting: { reason: 'CrashLoopBackOff' } },
        lastState: { terminated: { exitCode: 2, reason: 'Error', startedAt: ago(2), finishedAt: ago(2) } },
      }
    : { restartCount: 0, state: { running: { startedAt: ago(600) } } };
  const id = 'f'.repeat(64);
  return {
    phase: 'Running',
    podIP: '10.0.0.1',
    conditions: ['PodReadyToStartContainers', 'Initialized', 'Ready', 'ContainersReady', 'PodScheduled'].map(condition),
    containerStatuses: [
      { name: 'app', ready: !crashes, containerID: `containerd://${id}`, imageID: `shop/${app}@sha256:${id}`, ...run },
    ],
  };
}

export function buildLargeNamespace(namespace: string) {
  return APPS.flatMap((app) => {
    const labels = { app, 'pod-template-hash': HASH };
    const probe = {
      httpGet: { path: '/healthz', port: 8080, scheme: 'HTTP' },
      periodSeconds: 10,
      timeoutSeconds: 1,
      failureThreshold: 3,
    };
    const container = {
      name: 'app',
      image: `shop/${app}:1`,
      env: ENV,
      ports: [{ containerPort: 8080, protocol: 'TCP' }],
      resources: { limits: { cpu: '1', memory: '512Mi' }, requests: { cpu: '1m', memory: '1Mi' } },
      livenessProbe: probe,
      readinessProbe: probe,
      volumeMounts: range(4).map((index) => ({ name: `scratch-${index}`, mountPath: `/var/scratch/${index}` })),
    };
    const spec = {
      containers: [container],
      volumes: range(4).map((index) => ({ name: `scratch-${index}`, emptyDir: {} })),
    };
    const object = (kind: string, name: string, owner: string[] | undefined, rest: object) => ({
      kind,
      metadata: {
        namespace,
        name,
        labels,
        creationTimestamp: ago(600),
        annotations: { 'deployment.kubernetes.io/revision': '1' },
        ownerReferences: owner && [{ kind: owner[0], name: owner[1], controller: true }],
        managedFields: [{ manager: 'kube-controller-manager', fieldsV1: fieldsOf(rest) }],
      },
      ...rest,
    });
    const replicated = {
      spec: { replicas: 5, template: { metadata: { labels }, spec } },
      status: { readyReplicas: app === APPS[0] ? 0 : 5 },
    };
    return [
      object('Deployment', app, undefined, replicated),
      object('ReplicaSet', `${app}-${HASH}`, ['Deployment', app], replicated),
      object('Service', app, undefined, { spec: { selector: { app }, ports: [{ port: 8080 }] } }),
      ...SUFFIXES.map((suffix) =>
        object('Pod', `${app}-${HASH}-${suffix}`, ['ReplicaSet', `${app}-${HASH}`], { spec, status: statusOf(app) }),
      ),
    ];
  });
}

function describedPod(namespace: string, app: string, name: string) {
  const crashes = app === APPS[0];
  const state = crashes
    ? 'Waiting\n      Reason:  CrashLoopBackOff\n    Last State:  Terminated\n      Exit Code:  2'
    : 'Running';
  return `Name:           ${name}
Namespace:      ${namespace}
Start Time:     Mon, 01 Mar 2027 10:00:00 +0000
Labels:         app=${app}
Status:         Running
Controlled By:  ReplicaSet/${app}-${HASH}
Containers:
  app:
    Image:  shop/${app}:1
    State:  ${state}
    Ready:  ${crashes ? 'False' : 'True'}
    Restart Count:  ${crashes ? 9 : 0}
    Environment:
${ENV.map((one) => `      ${one.name}:  ${one.value}`).join('\n')}
Conditions:
  Type    Status
  Ready   ${crashes ? 'False' : 'True'}
Events:  <none>
`;
}

/** The same namespace, as the kubectl output that a person would record. Most of it is logs. */
export function buildLargeRecording(namespace: string) {
  const pods = APPS.flatMap((app) => SUFFIXES.map((suffix) => ({ app, name: `${app}-${HASH}-${suffix}` })));
  const line = (index: number) =>
    `2027-03-01T10:05:00.${index % 1000}Z INFO [http-${index % 16}] c.e.shop.OrderController : served order ${index} for session ${index * 7919} in ${index % 90} ms`;
  const log = range(2150).map(line).join('\n');
  return Object.fromEntries([
    [`get pods -n ${namespace}`, ['NAME   AGE', ...pods.map(({ name }) => `${name}   10h`)].join('\n')],
    ...pods.map(({ app, name }) => [`describe pod ${name} -n ${namespace}`, describedPod(namespace, app, name)]),
    ...APPS.map((app) => [
      `logs deployment/${app} -n ${namespace}`,
      app === APPS[0] ? `${log}\npanic: assignment to entry in nil map` : log,
    ]),
  ]);
}
