// Readers for the values in a webhook's body. They are written by hand because they repair where a schema would refuse.
import type { Labels } from '@dod/alerts';
import { DAY_MS } from '@dod/runtime';

export type JsonObject = Record<string, unknown>;

/** A whole number that JavaScript may round. */
export const LONG_INTEGER_PATTERN = /^-?\d{16,}$/;

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Any JSON value as text. Null is '', as is a value nested too deeply to write out. */
export function coerceToString(value: unknown): string {
  if (typeof value === 'string') return value;
  try {
    return value === null || value === undefined ? '' : JSON.stringify(value);
  } catch {
    return '';
  }
}

/** The first of the named fields that holds something. */
export function getFirstNonEmptyField(fields: JsonObject, names: string[]): string {
  for (const name of names) {
    const text = coerceToString(fields[name]).trim();
    if (text) return text;
  }
  return '';
}

/** As in Prometheus, a label with an empty value is no label. */
export function coerceToLabels(value: unknown): Labels {
  if (!isJsonObject(value)) return {};
  if (Object.values(value).every((text) => typeof text === 'string' && text !== '')) return value as Labels;
  const entries = Object.entries(value).map(([name, text]) => [name, coerceToString(text)]);
  return Object.fromEntries(entries.filter(([, text]) => text !== ''));
}

const ZONED_TIME = /^\d{4}-\d\d-\d\d[T ][\d:.]{5,20} ?(?:Z|[+-]\d\d:?\d\d)$/i;
/** As seconds this is the year 5138, and as milliseconds 1973. */
const LARGEST_SECONDS = 1e11;

/** Milliseconds since 1970. Null for Go's zero time, a time with no zone, or one that is over a day ahead. */
export function parseTimestampMs(value: unknown, now: number): number | null {
  if (typeof value !== 'string' && typeof value !== 'number') return null;
  const count = Number(value);
  const time =
    typeof value === 'string' && ZONED_TIME.test(value)
      ? Date.parse(value)
      : Math.round(count < LARGEST_SECONDS ? count * 1000 : count);
  return time > LARGEST_SECONDS && time < now + DAY_MS ? time : null;
}

const RESOLVED = /^(?:resolved?|ok|closed|recovered|recovery|cleared|normal|inactive|已?恢复|已解决)$/i;

/** A word that is not known to mean the end of an alert leaves it firing. */
export function parseAlertStatus(value: unknown): 'firing' | 'resolved' | undefined {
  if (typeof value !== 'string' || value === '') return undefined;
  return RESOLVED.test(value.trim()) ? 'resolved' : 'firing';
}
