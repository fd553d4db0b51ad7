// A Kubernetes API server for tests that need no real pods.
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { type ApiRequest, answer } from './kubernetes-api.ts';
import { createController, NODE } from './kubernetes-controller.ts';
import { createObjects, mergePatch, pluralOf, StatusError } from './kubernetes-objects.ts';
import type { Behaviour } from './kubernetes-pods.ts';

export type Kubernetes = Awaited<ReturnType<typeof startKubernetes>>;
type Match = (request: ApiRequest) => boolean;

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

async function readRequest(incoming: IncomingMessage): Promise<ApiRequest> {
  const { pathname: path, searchParams: query } = new URL(incoming.url!, 'http://localhost');
  const body = JSON.parse((await text(incoming)) || 'null');
  const dryRun = query.has('dryRun') || (body?.deleteOptions ?? body)?.dryRun;
  return { method: incoming.method!, path, query, body, writes: incoming.method !== 'GET' && !dryRun };
}

export async function startKubernetes({ clock = () => new Date() } = {}) {
  let backdatedMs = 0;
  const objects = createObjects(() => new Date(clock().getTime() - backdatedMs));
  const behaviours = new Map<string, Behaviour>();
  const logs = new Map<string, string>();
  const reconcile = createController(objects, behaviours, logs);
  const requests: ApiRequest[] = [];
  const writes: ApiRequest[] = [];
  const obstacles = new Set<{ match: Match; stage: 'before' | 'after'; meet(): unknown }>();

  async function serve(request: ApiRequest) {
    const pass = async (stage: string) => {
      for (const one of obstacles) if (one.stage === stage && one.match(request)) await one.meet();
    };
    requests.push(request);
    await pass('before');
    const body = answer(objects, logs, request);
    if (request.writes) {
      writes.push(request);
      reconcile();
    }
    await pass('after');
    return body;
  }

  const server = createServer((incoming, response) => {
    const send = (code: number, body: unknown) => {
      response.writeHead(code, { 'content-type': typeof body === 'string' ? 'text/plain' : 'application/json' });
      response.end(typeof body === 'string' ? body : JSON.stringify(body));
    };
    readRequest(incoming)
      .then(serve)
      .then(
        (body) => send(200, body),
        ({ code, reason, message }) =>
          send(Number(code) || 500, { kind: 'Status', apiVersion: 'v1', status: 'Failure', code, reason, message }),
      );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const folder = await mkdtemp(join(tmpdir(), 'dod-kubernetes-'));
  const kubeconfig = join(folder, 'kubeconfig');
  await writeFile(
    kubeconfig,
    JSON.stringify({
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'stand-in',
      clusters: [{ name: 'stand-in', cluster: { server: url, 'insecure-skip-tls-verify': true } }],
      users: [{ name: 'test', user: { token: 'test' } }],
      contexts: [{ name: 'stand-in', context: { cluster: 'stand-in', user: 'test' } }],
    }),
  );

  const get = (kind: string, namespace: string | undefined, name: string) =>
    objects.find(pluralOf(kind), namespace, name);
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
    const meet = () => Promise.reject(new StatusError(code, code === 403 ? 'Forbidden' : 'Failure', message));
    const obstacle = { match, stage: 'before' as const, meet };
    obstacles.add(obstacle);
    return () => void obstacles.delete(obstacle);
  }

  const allocatable = { cpu: '8', memory: '32Gi', pods: '110' };
  const status = { allocatable, capacity: allocatable, conditions: [{ type: 'Ready', status: 'True' }] };
  put({ apiVersion: 'v1', kind: 'Node', metadata: { name: NODE }, spec: {}, status });

  return {
    url,
    kubeconfig,
    requests,
    /** The requests that changed something. What the test does through the calls below is not among them. */
    writes,
    /** By `NAMESPACE/POD`. */
    logs,
    get,
    list: (kind: string, namespace?: string) => objects.list(pluralOf(kind), namespace),
    /** Creates or replaces any object. */
    put,
    patch: (kind: string, namespace: string | undefined, name: string, patch: object) =>
      put(mergePatch(get(kind, namespace, name), patch)),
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
    /** Says how an image behaves, in pods present and future. */
    behave(image: string, behaviour: Behaviour) {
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
      const obstacle = { match, stage, meet: () => new Promise<void>((resume) => held.push(resume)) };
      obstacles.add(obstacle);
      return {
        held: () => held.length,
        /** Holds no more requests, and keeps those that it has. */
        drop: () => void obstacles.delete(obstacle),
        release() {
          obstacles.delete(obstacle);
          for (const resume of held) resume();
        },
      };
    },
    async stop() {
      server.closeAllConnections();
      await Promise.all([once(server.close(), 'close'), rm(folder, { recursive: true })]);
    },
  };
}
