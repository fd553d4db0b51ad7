// When each entry of a log was written.
import { MINUTE_MS } from '@dod/runtime';
import type { LogEntry, RawLog } from '../entries.ts';

const ISO = /(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ]| - )(\d\d:\d\d:\d\d)(?:[.,]\d+)? ?([+-]\d\d:?\d\d)?/;
/** As in the common log format, Redis and Tomcat. */
const DAY_FIRST = /(\d\d)[/ -]([A-Z][a-z]{2})[/ -](\d{4})[: ](\d\d:\d\d:\d\d)(?:\.\d+)?( [+-]\d{4})?/;
const EPOCH = /"(?:time|ts|timestamp)": ?(\d{10})/;
const WRITTEN_WITHIN = 160;

function parseWrittenTime(raw: string): number {
  const start = raw.slice(0, WRITTEN_WITHIN);
  const iso = ISO.exec(start);
  if (iso) return Date.parse(`${iso[1]}-${iso[2]}-${iso[3]}T${iso[4]}${iso[5] ?? 'Z'}`);
  const dayFirst = DAY_FIRST.exec(start);
  if (dayFirst) return Date.parse(`${dayFirst.slice(1, 5).join(' ')}${dayFirst[5] ?? ' UTC'}`);
  return Number(EPOCH.exec(start)?.[1]) * 1000;
}

/** The kubelet's times where there are any, or else the program's own. An entry with no time has that of the one before. */
export function listEntryTimes({ times }: RawLog, entries: LogEntry[]): (number | undefined)[] {
  let latest: number | undefined;
  return entries.map(({ position, head }) => {
    latest = (times ? times[position] : parseWrittenTime(head.raw)) || latest;
    return latest;
  });
}

const MAX_CLOCK_LAG_MS = 10 * MINUTE_MS;

/** A program may write local time without its zone, so its own times are compared with others only if they end about now. */
export const areTimesComparable = ({ times }: RawLog, end: number | undefined, now: Date): boolean =>
  end !== undefined && (times !== undefined || Math.abs(now.getTime() - end) <= MAX_CLOCK_LAG_MS);
