// Parsers for the values in kubectl's output. Each returns `undefined` when the text is absent.
import type { Redact } from '@dod/observations';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import type { ClusterObject, LabelSelector, Labels, ObjectRef } from '../model/object.ts';

export interface KubectlOutputContext {
  /** When it was printed. */
  now: Date;
  redact: Redact;
}

/** The fields of an object that one output shows, apart from its kind and name. */
export type ObjectFields<T extends ClusterObject> = Partial<Omit<T, 'kind' | 'name' | 'observation'>>;

const UNITS: Record<string, number> = { y: 365 * DAY_MS, d: DAY_MS, h: HOUR_MS, m: MINUTE_MS, s: SECOND_MS };
const ACCESS_MODES: Record<string, string> = {
  RWO: 'ReadWriteOnce',
  ROX: 'ReadOnlyMany',
  RWX: 'ReadWriteMany',
  RWOP: 'ReadWriteOncePod',
};

const isNone = (text: string): boolean => /^(?:<(?:none|unset|nil)>.*|N\/A|)$/.test(text);

export const noneToNull = (text: string | undefined): string | null | undefined =>
  text !== undefined && isNone(text) ? null : text;

export function parseInteger(text: string | undefined): number | undefined {
  const number = Number.parseInt(text ?? '', 10);
  return Number.isFinite(number) ? number : undefined;
}

/** Milliseconds, from text that starts with an age such as `3d14h`. */
export function parseAgeMs(text: string | undefined): number | undefined {
  const [, large, largeUnit = '', small = 0, smallUnit = ''] =
    /^(\d{1,4})([ydhms])(?:(\d{1,4})([dhms]))?\b/.exec(text ?? '') ?? [];
  return large === undefined
    ? undefined
    : Number(large) * (UNITS[largeUnit] ?? 0) + Number(small) * (UNITS[smallUnit] ?? 0);
}

export function ageToDate(text: string | undefined, now: Date): Date | undefined {
  const age = parseAgeMs(text);
  return age === undefined ? undefined : new Date(now.getTime() - age);
}

/** A container that never started is said to have started in 1970, or in the year 1. */
export function parseTimestamp(text: string | undefined): Date | undefined {
  const time = /\b2\d{3}\b/.test(text ?? '') ? Date.parse(text ?? '') : Number.NaN;
  return Number.isNaN(time) ? undefined : new Date(time);
}

export function parseKubectlList(text: string | undefined): string[] | undefined {
  return text === undefined ? undefined : isNone(text) ? [] : text.split(/[,\s]+/).filter(Boolean);
}

export function splitOnce(text: string, mark: string): [string, string] {
  const at = text.indexOf(mark);
  return at === -1 ? [text.trim(), ''] : [text.slice(0, at).trim(), text.slice(at + mark.length).trim()];
}

/** From `a=b,c=d`, or from a custom column's `map[a:b c:d]`. */
export function parseLabels(text: string | undefined): Labels | undefined {
  const isMap = text?.startsWith('map[');
  const pairs = parseKubectlList(isMap ? text?.slice(4, -1) : text)?.map((pair) => splitOnce(pair, isMap ? ':' : '='));
  return pairs && Object.fromEntries(pairs);
}

/** From `app=cart,tier in (a,b),!canary`. */
export function parseLabelSelector(text: string): LabelSelector {
  if (isNone(text)) return [];
  return (text.match(/(?:[^,(]|\([^()]*\))+/g) ?? []).map((term) => {
    const [, not, key = '', sign, values = ''] =
      /^(!?)([^\s!=]*) ?(!=|==?|in\b|notin\b)? ?\(?([^)]*)/.exec(term.trim()) ?? [];
    if (!sign) return { key, operator: not ? 'DoesNotExist' : 'Exists', values: [] };
    return {
      key,
      operator: sign === '!=' || sign === 'notin' ? 'NotIn' : 'In',
      values: values.split(',').map((value) => value.trim()),
    };
  });
}

export const parseOptionalSelector = (text: string | undefined): LabelSelector | null | undefined =>
  text === undefined ? undefined : isNone(text) ? null : parseLabelSelector(text);

export const parseAccessModes = (text: string | undefined): string[] | undefined =>
  text ? parseKubectlList(text)?.map((mode) => ACCESS_MODES[mode] ?? mode) : undefined;

/** From `Deployment/cart`, or `Deployment.apps/cart`. */
export function parseObjectRef(text: string | undefined, namespace: string | undefined): ObjectRef | undefined {
  const [kind, name] = splitOnce(text ?? '', '/');
  return name ? { kind: splitOnce(kind, '.')[0], namespace, name } : undefined;
}

/** From `shop/data`. */
export function parseClaimRef(text: string | undefined): ObjectRef | null | undefined {
  const [namespace, name] = splitOnce(text ?? '', '/');
  return text === undefined ? undefined : name ? { kind: 'PersistentVolumeClaim', namespace, name } : null;
}

/** The addresses in `10.0.0.1:80,10.0.0.2:80 + 3 more...`. */
export function parseEndpointAddresses(text: string | undefined): string[] | undefined {
  const addresses = parseKubectlList(text && splitOnce(text, ' + ')[0])?.map((one) =>
    one.replace(/^\[(.*)\]:\d+$|^([\d.]+):\d+$/, '$1$2'),
  );
  return addresses && [...new Set(addresses)];
}
