// A Kubernetes API server for tests that need no real pods.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  ApiStatusError,
  applyMergePatch,
  createDeploymentController,
  createKubeObjectStore,
  handleKubeApiRequest,
  type KubeApiRequest,
  pluralizeKind,
  SIMULATED_NODE_NAME,
  type SimulatedImageBehaviour,
  startApiServer,
} from '@dod/simulator';

export type Kubernetes = Awaited<ReturnType<typeof startKubernetes>>;
type Match = (request: KubeApiRequest) => boolean;

export interface DeploymentOptions {
  namespace: string;
  name: string;
  /** Default: `NAME:1`. */
  image?: string;
  /** Default: 2. */
  replicas?: number;
  /** The container's limit, such as `64Mi`. */
  memory?: string;
  /** When a rolling update fails, the old pods stay ready beside one new pod. `Recreate` leaves none ready. */
  strategy?: 'RollingUpdate' | 'Recreate';
  /** Further fields of the container, which is named `app`, and of the Deployment's metadata. */
  container?: object;
  metadata?: object;
}

function deployment(options: DeploymentOptions) {
  const { namespace, name, image = `${name}:1`, replicas = 2, memory, strategy = 'RollingUpdate' } = options;
  const labels = { app: name };
  const containers = [{ name: 'app', image, resources: memory ? { limits: { memory } } : {}, ...options.container }];
  const template = { metadata: { labels }, spec: { containers } };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name, namespace, labels, ...options.metadata },
    spec: { replicas, strategy: { type: strategy }, selector: { matchLabels: labels }, template },
  };
}

export async function startKubernetes({ clock = () => new Date() } = {}) {
  let backdatedMs = 0;
  const objects = createKubeObjectStore(() => new Date(clock().getTime() - backdatedMs));
  const behaviours = new Map<string, SimulatedImageBehaviour>();
  const logs = new Map<string, string>();
  const reconcile = createDeploymentController(objects, behaviours, logs);
  const requests: KubeApiRequest[] = [];
  const writes: KubeApiRequest[] = [];
  const interceptors = new Set<{ match: Match; stage: 'before' | 'after'; intercept(): unknown }>();

  async function serve(request: KubeApiRequest) {
    const pass = async (stage: string) => {
      for (const one of interceptors) if (one.stage === stage && one.match(request)) await one.intercept();
    };
    requests.push(request);
    await pass('before');
    const body = handleKubeApiRequest(objects, logs, request);
    if (request.writes) {
      writes.push(request);
      reconcile();
    }
    await pass('after');
    return body;
  }

  const folder = await mkdtemp(join(tmpdir(), 'dod-kubernetes-'));
  const kubeconfig = join(folder, 'kubeconfig');
  const server = await startApiServer(kubeconfig, serve);

  const get = (kind: string, namespace: string | undefined, name: string): any =>
    objects.find(pluralizeKind(kind), namespace, name);
  function put(object: any) {
    const { namespace, name } = object.metadata;
    if (namespace) objects.save({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
    objects.save(object);
    reconcile();
    return get(object.kind, namespace, name);
  }
  function deploy(options: DeploymentOptions, minutesAgo = 0) {
    backdatedMs = minutesAgo * 60_000;
    const deployed = put(deployment(options));
    backdatedMs = 0;
    return deployed;
  }
  function fail(match: Match = () => true, code = 503, message = 'the server is unable to handle the request') {
    const intercept = () => Promise.reject(new ApiStatusError(code, code === 403 ? 'Forbidden' : 'Failure', message));
    const interceptor = { match, stage: 'before' as const, intercept };
    interceptors.add(interceptor);
    return () => void interceptors.delete(interceptor);
  }

  const allocatable = { cpu: '8', memory: '32Gi', pods: '110' };
  const status = { allocatable, capacity: allocatable, conditions: [{ type: 'Ready', status: 'True' }] };
  put({ apiVersion: 'v1', kind: 'Node', metadata: { name: SIMULATED_NODE_NAME }, spec: {}, status });

  return {
    url: server.url,
    kubeconfig,
    requests,
    /** The requests that changed something. What the test does through the calls below is not among them. */
    writes,
    /** By `NAMESPACE/POD`. */
    logs,
    get,
    list: (kind: string, namespace?: string) => objects.list<any>(pluralizeKind(kind), namespace),
    /** Creates or replaces any object. */
    put,
    patch: (kind: string, namespace: string | undefined, name: string, patch: object) =>
      put(applyMergePatch(get(kind, namespace, name), patch)),
    /** Removes an object and what it owns. */
    remove: function remove(kind: string, namespace: string | undefined, name: string) {
      const object = get(kind, namespace, name);
      objects.remove(object);
      for (const child of [...objects.list('replicasets', namespace), ...objects.list('pods', namespace)]) {
        if (child.metadata.ownerReferences?.[0].uid === object.metadata.uid)
          remove(child.kind, namespace, child.metadata.name);
      }
    },
    /** Creates a Deployment, or rolls it to a new revision. */
    deploy,
    /** Sets how an image behaves, in existing and new pods. */
    setImageBehaviour(image: string, behaviour: SimulatedImageBehaviour) {
      behaviours.set(image, behaviour);
      reconcile();
    },
    /** A Deployment that ran `NAME:1` for a day, and was rolled three minutes ago to `NAME:2`, which crashes. */
    badRollout(options: DeploymentOptions & { logLine?: string }) {
      const image = `${options.name}:2`;
      behaviours.set(image, { crashesWith: options.logLine ?? 'panic: assignment to entry in nil map' });
      deploy(options, 24 * 60);
      return deploy({ ...options, image }, 3);
    },
    /** A Deployment whose pods are OOM-killed under their limit of 64Mi, and by default healthy from 100Mi. */
    outOfMemory(options: DeploymentOptions & { needsMi?: number }) {
      behaviours.set(options.image ?? `${options.name}:1`, { needsMi: options.needsMi ?? 100 });
      return deploy({ memory: '64Mi', ...options }, 24 * 60);
    },

    /** Fails matching requests, until the function that it returns is called. */
    fail,
    forbid: (match?: Match) => fail(match, 403, 'forbidden: User "test" may not do this'),
    /** Holds matching requests until `release`: before they take effect, or after, with only the answer held back. */
    hang(match: Match = () => true, stage: 'before' | 'after' = 'before') {
      const held: (() => void)[] = [];
      const interceptor = { match, stage, intercept: () => new Promise<void>((resume) => held.push(resume)) };
      interceptors.add(interceptor);
      return {
        held: () => held.length,
        /** Holds no more requests, and keeps those that it has. */
        drop: () => void interceptors.delete(interceptor),
        release() {
          interceptors.delete(interceptor);
          for (const resume of held) resume();
        },
      };
    },
    async stop() {
      await Promise.all([server.stop(), rm(folder, { recursive: true })]);
    },
  };
}
