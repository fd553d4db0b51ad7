import { setImmediate as nextTurn } from 'node:timers/promises';
import type { AlertEvent } from '@dod/alerts';
import { type Clock, Refusal, text } from '@dod/runtime';
import { isJsonObject } from './json-values.ts';
import { type AlertRequestContext, normaliseAlert } from './normalise-alert.ts';
import type { RawAlertBatch } from './sources/alert-source.ts';

const MAX_ALERTS = 100_000;
const TURN_MS = 20;
/** About a microsecond, and exact when added to a time in milliseconds. */
const TICK = 1 / 1024;

export interface ParsedAlertBatch {
  alerts: AlertEvent[];
  skipped: { index: number; reason: string }[];
}

/** Gives each alert a time of receipt later than any before it, even if the clock stands still or steps back. */
export function createAlertBatchReader(
  clock: Clock,
): (batch: RawAlertBatch, context: AlertRequestContext) => Promise<ParsedAlertBatch> {
  let nextFree = 0;
  return async ({ field, entries, read }, context) => {
    if (entries.length > MAX_ALERTS)
      throw new Refusal(
        'too_large',
        text(`${field}: expected at most ${MAX_ALERTS} alerts`, `${field}：最多 ${MAX_ALERTS} 条告警`),
      );
    const first = Math.max(clock().getTime(), nextFree);
    nextFree = first + entries.length * TICK;

    const parsed: ParsedAlertBatch = { alerts: [], skipped: [] };
    let turnEnd = performance.now() + TURN_MS;
    for (const [index, entry] of entries.entries()) {
      // A huge body must not hold up a page that arrives beside it.
      if (performance.now() > turnEnd) {
        await nextTurn();
        turnEnd = performance.now() + TURN_MS;
      }
      const rawAlert = isJsonObject(entry) ? read(entry) : undefined;
      if (typeof rawAlert === 'object') {
        parsed.alerts.push(normaliseAlert(rawAlert, context, first + index * TICK));
      } else {
        const place = field ? `${field}[${index}]${rawAlert ? '.' : ': '}` : '';
        parsed.skipped.push({ index, reason: place + (rawAlert ?? 'expected an object') });
      }
    }
    return parsed;
  };
}
