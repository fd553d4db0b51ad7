// Handles Kubernetes API requests for the simulator.
import {
  ApiStatusError,
  applyJsonPatch,
  applyMergePatch,
  checkPreconditions,
  getValueAtPath,
  type KubeObjectStore,
  matchesSelector,
} from './kube-object-store.ts';
import type { KubeObjectMetadata } from './kube-object-types.ts';

interface DeleteOptions {
  dryRun?: string[];
  preconditions?: Partial<KubeObjectMetadata>;
}

export interface KubeApiRequest {
  method: string;
  path: string;
  query: URLSearchParams;
  /** A patch, the options of a deletion, or an eviction. */
  body: (DeleteOptions & { deleteOptions?: DeleteOptions }) | null;
  /** False for a read or a dry run. */
  writes: boolean;
}

const PATH = /^\/(?:api\/v1|apis\/[^/]+\/[^/]+)(?:\/namespaces\/([^/]+)(?=\/))?\/([^/]+)(?:\/([^/]+))?(?:\/([^/]+))?$/;

function list(objects: KubeObjectStore, plural: string, namespace: string | undefined, query: URLSearchParams): object {
  const matching = objects
    .list(plural, namespace)
    .filter((one) => matchesSelector(query.get('labelSelector'), (key) => one.metadata.labels?.[key]))
    .filter((one) => matchesSelector(query.get('fieldSelector'), (key) => getValueAtPath(one, key.split('.'))));
  const from = Number(query.get('continue'));
  const to = from + (Number(query.get('limit')) || Infinity);
  return {
    kind: `${matching[0]?.kind ?? ''}List`,
    metadata: { resourceVersion: objects.version(), ...(to < matching.length && { continue: String(to) }) },
    // The items of a real list carry no kind either.
    items: matching.slice(from, to).map((one) => applyMergePatch(one, { kind: null, apiVersion: null })),
  };
}

/** The body of the answer: text for a log, and otherwise JSON. A failure is a `StatusError`. */
export function handleKubeApiRequest(
  objects: KubeObjectStore,
  logs: Map<string, string>,
  { method, path, query, body, writes }: KubeApiRequest,
): object | string {
  if (path === '/version') return { major: '1', minor: '34', gitVersion: 'v1.34.0' };
  const [, namespace, plural, name, subresource] = PATH.exec(path) ?? [];
  if (!plural) throw new ApiStatusError(404, 'NotFound', 'the server could not find the requested resource');
  if (!name && method === 'GET') return list(objects, plural, namespace, query);

  const object = name && objects.find(plural, namespace, name);
  if (!object) throw new ApiStatusError(404, 'NotFound', `${plural} "${name}" not found`);
  switch (`${method} ${subresource ?? ''}`.trim()) {
    case 'GET':
      return object;
    case 'GET log':
      return logs.get(`${namespace}/${name}`) ?? '';
    case 'PATCH': {
      const patched = Array.isArray(body) ? applyJsonPatch(object, body) : applyMergePatch(object, body);
      checkPreconditions(object, patched.metadata);
      return objects.save(patched, { dryRun: !writes });
    }
    case 'DELETE':
    case 'POST eviction':
      checkPreconditions(object, (body?.deleteOptions ?? body)?.preconditions);
      if (writes) objects.remove(object);
      return { kind: 'Status', status: 'Success' };
    default:
      throw new ApiStatusError(405, 'MethodNotAllowed', `${method} is not supported on ${path}`);
  }
}
