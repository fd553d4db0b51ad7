// The stand-in's storage, with the API server's rules for versions, selectors and patches.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';

export class StatusError extends Error {
  readonly code: number;
  readonly reason: string;

  constructor(code: number, reason: string, message: string) {
    super(message);
    this.code = code;
    this.reason = reason;
  }
}

export function pluralOf(kind: string) {
  const word = kind.toLowerCase();
  return word === 'endpoints' ? word : `${word.replace(/y$/, 'ie').replace(/ss$/, 'sse')}s`;
}

/** Under Jest, structuredClone makes objects of another realm, which never equal ours. */
const clone = (value: any) => value && JSON.parse(JSON.stringify(value));

export type Objects = ReturnType<typeof createObjects>;

export function createObjects(now: () => Date) {
  const stored = new Map<string, any>();
  let version = 0;
  const keyOf = ({ kind, metadata }: any) => `${pluralOf(kind)}/${metadata.namespace ?? ''}/${metadata.name}`;
  return {
    version: () => String(version),
    find: (plural: string, namespace: string | undefined, name: string) =>
      clone(stored.get(`${plural}/${namespace ?? ''}/${name}`)),
    list: (plural: string, namespace?: string): any[] =>
      [...stored.keys()]
        .filter((key) => key.startsWith(namespace ? `${plural}/${namespace}/` : `${plural}/`))
        .sort()
        .map((key) => clone(stored.get(key))),
    remove: (object: any) => stored.delete(keyOf(object)),
    /** Creates or replaces. The resourceVersion moves with any change, and the generation with one to the spec. */
    save(object: any, { dryRun = false } = {}) {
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
export function selects(selector: string | null, read: (key: string) => unknown) {
  return (selector?.match(/(?:[^,(]|\([^)]*\))+/g) ?? []).every((term) => {
    const [, absent, key, operator, values] = /^\s*(!?)([^\s!=]+)\s*(==?|!=|in|notin)?\s*\(?([^)]*)/.exec(term)!;
    const value = read(key!);
    if (!operator) return (value === undefined) === Boolean(absent);
    const listed = values!.split(',').some((one) => one.trim() === (value ?? ''));
    return listed === ['=', '==', 'in'].includes(operator);
  });
}

/** RFC 7386. */
export function mergePatch(object: any, patch: any): any {
  if (typeof patch !== 'object' || Array.isArray(patch)) return patch;
  const merged = { ...object };
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete merged[key];
    else merged[key] = mergePatch(merged[key], value);
  }
  return merged;
}

/** RFC 6902, without `move` and `copy`. */
export function jsonPatch(object: any, operations: { op: string; path: string; value?: unknown }[]) {
  const patched = clone(object);
  for (const { op, path, value } of operations) {
    const keys = path.split('/').map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
    const last = keys.pop()!;
    const parent = keys.slice(1).reduce((at, key) => at?.[key], patched);
    if (!parent || (op === 'test' && !isDeepStrictEqual(parent[last], value))) {
      throw new StatusError(422, 'Invalid', `the ${op} operation on ${path} failed`);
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

export function checkPreconditions({ metadata }: any, expected: any = {}) {
  for (const field of ['uid', 'resourceVersion']) {
    if (expected[field] === undefined || expected[field] === metadata[field]) continue;
    throw new StatusError(409, 'Conflict', `Operation cannot be fulfilled on "${metadata.name}": its ${field} differs`);
  }
}
