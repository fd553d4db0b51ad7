import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Notice } from '@dod/alerts';
import { type Clock, Refusal, text } from '@dod/runtime';
import { type Envelope, normalise } from './normalise.ts';
import type { Batch } from './sources/source.ts';
import { isFields } from './values.ts';

const MOST_ALERTS = 100_000;
const ALERTS_PER_TURN = 1000;
/** About a microsecond, and exact when added to a time in milliseconds. */
const TICK = 1 / 1024;

export interface Reading {
  notices: Notice[];
  skipped: { index: number; reason: string }[];
}

/** Gives each alert a time of receipt later than any before it, even if the clock stands still or steps back. */
export function createBatchReader(clock: Clock): (batch: Batch, envelope: Envelope) => Promise<Reading> {
  let nextFree = 0;
  return async ({ field, entries, read }, envelope) => {
    if (entries.length > MOST_ALERTS)
      throw new Refusal(
        'too_large',
        text(`${field}: expected at most ${MOST_ALERTS} alerts`, `${field}：最多 ${MOST_ALERTS} 条告警`),
      );
    const first = Math.max(clock().getTime(), nextFree);
    nextFree = first + entries.length * TICK;

    const reading: Reading = { notices: [], skipped: [] };
    for (const [index, entry] of entries.entries()) {
      // A huge body must not hold up a page that arrives beside it.
      if (index > 0 && index % ALERTS_PER_TURN === 0) await nextTurn();
      const sighting = isFields(entry) ? read(entry) : undefined;
      if (typeof sighting === 'object') {
        reading.notices.push(normalise(sighting, envelope, first + index * TICK));
      } else {
        const place = field ? `${field}[${index}]${sighting ? '.' : ': '}` : '';
        reading.skipped.push({ index, reason: place + (sighting ?? 'expected an object') });
      }
    }
    return reading;
  };
}
