// Compares an error with the ordinary lines around it. It goes by their order and their times, so it needs no known words.
import { groupBy, SECOND_MS } from '@dod/runtime';
import { getMainLine, type LogEntry } from '../entries.ts';
import { toTemplatePattern } from '../templates.ts';
import type { ParsedRunningLogEntry } from './parse-entry.ts';

/** The ordinary entries that differ only in numbers and identifiers. */
export interface WorkTemplate {
  positions: number[];
  isSuccess: boolean;
}

export interface WorkComparison {
  /** How many entries before the error's first occurrence are routine work, as opposed to the lines of a start-up. */
  routineBefore: number;
  /** How much other work was logged since then. Work that logs both its start and its end counts once. */
  otherWork: number;
  /** Some line comes once with each occurrence, as the announcement of an attempt does. */
  followsAttempts: boolean;
  /** Some routine work all but stopped when the error began. */
  hasStoppedRoutine: boolean;
  /** How many successes since then are of a kind that began with the error. The earlier log says nothing of such work. */
  newSuccesses: number;
}

type EntryTimes = (number | undefined)[];

const MIN_ROUTINE_REPEATS = 3;
/** The repeated lines of a start-up come within moments of each other. */
const MIN_ROUTINE_SPAN_MS = 10 * SECOND_MS;
/** Work is new if there is this many times more of it since the error began than before. */
const NEW_WORK_FACTOR = 10;
const MIN_PAIRED_SHARE = 0.8;
/** Work has stopped if so many entries were due at its earlier rate, and at most this share of them came. */
const MIN_DUE_ENTRIES = 5;
const MAX_REMAINING_SHARE = 0.25;

export function listWorkTemplates(entries: LogEntry[], readings: ParsedRunningLogEntry[]): WorkTemplate[] {
  const work = entries.flatMap((entry, position) => {
    const { error, isIgnored, isSuccess = false } = readings[position] ?? {};
    return error || isIgnored ? [] : { entry, position, isSuccess };
  });
  const groups = groupBy(work, ({ entry, isSuccess }) => `${isSuccess} ${toTemplatePattern(getMainLine(entry))}`);
  return [...groups.values()].map((group) => ({
    positions: group.map(({ position }) => position),
    isSuccess: group.some(({ isSuccess }) => isSuccess),
  }));
}

/** It is not a number if the log has no times. */
const getSpanMs = (times: EntryTimes, from = 0, to = 0): number => Number(times[to]) - Number(times[from]);

/** Whether the template comes exactly once between nearly every two occurrences. */
function isPairedWith(occurrences: number[], positions: number[]): boolean {
  const gaps = occurrences.length - 1;
  if (gaps === 0 || positions.length < gaps * MIN_PAIRED_SHARE) return false;
  let next = 0;
  const paired = occurrences.filter((occurrence) => {
    const from = next;
    while (Number(positions[next]) < occurrence) next++;
    return next - from === 1;
  });
  return paired.length >= gaps * MIN_PAIRED_SHARE && positions.length - next <= 1;
}

function hasStopped(before: number[], countSince: number, onset: number, times: EntryTimes): boolean {
  const stepMs = getSpanMs(times, before[0], before.at(-1)) / (before.length - 1);
  // Work that had ended well before the error was not stopped by it.
  const wasGoingOn = getSpanMs(times, before.at(-1), onset) <= 3 * stepMs + 3 * MIN_ROUTINE_SPAN_MS;
  const due = getSpanMs(times, onset, times.length - 1) / stepMs;
  return (
    before.length >= MIN_DUE_ENTRIES && wasGoingOn && due >= MIN_DUE_ENTRIES && countSince <= due * MAX_REMAINING_SHARE
  );
}

/** `occurrences` are the error's positions among the entries. */
export function compareWithWork(occurrences: number[], templates: WorkTemplate[], times: EntryTimes): WorkComparison {
  const [onset = 0] = occurrences;
  const result = { routineBefore: 0, followsAttempts: false, hasStoppedRoutine: false, newSuccesses: 0 };
  const other = { begun: 0, done: 0 };
  for (const { positions, isSuccess } of templates) {
    const before = positions.filter((position) => position < onset);
    const since = positions.slice(before.length);
    if (!isSuccess && isPairedWith(occurrences, since)) result.followsAttempts = true;
    else other[isSuccess ? 'done' : 'begun'] += since.length;
    if (isSuccess && since.length >= NEW_WORK_FACTOR * Math.max(1, before.length)) result.newSuccesses += since.length;
    const isBrief = getSpanMs(times, before[0], before.at(-1)) < MIN_ROUTINE_SPAN_MS;
    if (before.length < MIN_ROUTINE_REPEATS || (isBrief && since.length === 0)) continue;
    result.routineBefore += before.length;
    result.hasStoppedRoutine ||= !isBrief && hasStopped(before, since.length, onset, times);
  }
  return { ...result, otherWork: Math.max(other.begun, other.done) };
}
