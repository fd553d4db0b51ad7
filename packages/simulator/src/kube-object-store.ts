// The simulator's storage, with the API server's rules for versions, selectors and patches.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { KubeObject, KubeObjectMetadata } from './kube-object-types.ts';

export class ApiStatusError extends Error {
  readonly code: number;
  readonly reason: string;

  constructor(code: number, reason: string, message: string) {
    super(message);
    this.code = code;
    this.reason = reason;
  }
}

export function pluralizeKind(kind: string): string {
  const word = kind.toLowerCase();
  return word === 'endpoints' ? word : `${word.replace(/y$/, 'ie').replace(/ss$/, 'sse')}s`;
}

/** Under Jest, structuredClone makes objects of another realm, which never equal ours. */
const clone = <T>(value: T): T => value && (JSON.parse(JSON.stringify(value)) as T);

export const getValueAtPath = (object: unknown, keys: string[]): unknown =>
  keys.reduce((at, key) => Object(at)[key], object);

/** Everything that goes in or comes out is a copy. */
export interface KubeObjectStore {
  version(): string;
  find(plural: string, namespace: string | undefined, name: string): KubeObject | undefined;
  list<T extends KubeObject>(plural: string, namespace?: string): T[];
  remove(object: KubeObject): void;
  /** Creates or replaces. The resourceVersion moves with any change, and the generation with one to the spec. */
  save<T extends KubeObject>(object: T, options?: { dryRun: boolean }): T;
}

export function createKubeObjectStore(now: () => Date): KubeObjectStore {
  const stored = new Map<string, KubeObject>();
  let version = 0;
  const keyOf = ({ kind, metadata }: KubeObject): string =>
    `${pluralizeKind(kind)}/${metadata.namespace ?? ''}/${metadata.name}`;
  return {
    version: () => String(version),
    find: (plural, namespace, name) => clone(stored.get(`${plural}/${namespace ?? ''}/${name}`)),
    list: <T>(plural: string, namespace?: string) =>
      [...stored.keys()]
        .filter((key) => key.startsWith(namespace ? `${plural}/${namespace}/` : `${plural}/`))
        .sort()
        .map((key) => clone(stored.get(key) as T)),
    remove: (object) => stored.delete(keyOf(object)),
    save(object, { dryRun } = { dryRun: false }) {
      const old = stored.get(keyOf(object));
      const next = clone(object);
      next.metadata = {
        creationTimestamp: old?.metadata.creationTimestamp ?? now().toISOString(),
        ...next.metadata,
        uid: old?.metadata.uid ?? next.metadata.uid ?? randomUUID(),
        generation: (old?.metadata.generation ?? 0) + (old && isDeepStrictEqual(old.spec, next.spec) ? 0 : 1),
        resourceVersion: old?.metadata.resourceVersion,
      };
      if (dryRun || isDeepStrictEqual(old, next)) return next;
      next.metadata.resourceVersion = String(++version);
      stored.set(keyOf(next), next);
      return clone(next);
    },
  };
}

/** Whether every term of a label or field selector holds, given how to read a key. */
export function matchesSelector(selector: string | null, read: (key: string) => unknown): boolean {
  return (selector?.match(/(?:[^,(]|\([^)]*\))+/g) ?? []).every((term) => {
    const [, absent, key = '', operator, values = ''] =
      /^\s*(!?)([^\s!=]+)\s*(==?|!=|in|notin)?\s*\(?([^)]*)/.exec(term) ?? [];
    const value = read(key);
    if (!operator) return (value === undefined) === Boolean(absent);
    const listed = values.split(',').some((one) => one.trim() === (value ?? ''));
    return listed === ['=', '==', 'in'].includes(operator);
  });
}

/** RFC 7386. */
export function applyMergePatch<T>(object: T, patch: unknown): T {
  if (typeof patch !== 'object' || Array.isArray(patch)) return patch as T;
  const merged: Record<string, unknown> = { ...(object as object) };
  for (const [key, value] of Object.entries(patch as object)) {
    if (value === null) delete merged[key];
    else merged[key] = applyMergePatch(merged[key], value);
  }
  return merged as T;
}

/** RFC 6902, without `move` and `copy`. */
export function applyJsonPatch<T>(object: T, operations: { op: string; path: string; value?: unknown }[]): T {
  const patched = clone(object);
  for (const { op, path, value } of operations) {
    const keys = path.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    const last = keys.pop() ?? '';
    const parent = getValueAtPath(patched, keys.slice(1)) as Record<string, unknown> | undefined;
    if (!parent || (op === 'test' && !isDeepStrictEqual(parent[last], value))) {
      throw new ApiStatusError(422, 'Invalid', `the ${op} operation on ${path} failed`);
    }
    if (op === 'test') continue;
    if (Array.isArray(parent)) {
      parent.splice(
        last === '-' ? parent.length : Number(last),
        op === 'add' ? 0 : 1,
        ...(op === 'remove' ? [] : [value]),
      );
    } else if (op === 'remove') delete parent[last];
    else parent[last] = value;
  }
  return patched;
}

export function checkPreconditions({ metadata }: KubeObject, expected: Partial<KubeObjectMetadata> = {}): void {
  for (const field of ['uid', 'resourceVersion'] as const) {
    if (expected[field] === undefined || expected[field] === metadata[field]) continue;
    throw new ApiStatusError(
      409,
      'Conflict',
      `Operation cannot be fulfilled on "${metadata.name}": its ${field} differs`,
    );
  }
}
