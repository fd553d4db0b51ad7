import { type Entry, entriesOf, gistOf, inFull, type Lines } from './entries.ts';
import { AMISS, FAILURE, GOT_PAST, rankOf } from './gravity.ts';
import type { LogLine } from './line.ts';
import { namesSomething } from './specifics.ts';
import { standingError, templatesOf } from './templates.ts';

const NOT_READY =
  /\b(?:not (?:yet )?ready|unready|unhealthy|(?:readiness|health) ?check failed)\b|未就绪|健康检查失败/i;
const WAITING = /\bwaiting (?:for|on)\b|等待/i;
const LACKING = /\b(?:not|no|never)\b|尚未|没有/i;
const REPEATS = 3;

/** What it has said again and again, and goes on saying. */
function refrainsOf(log: Lines): Entry[] {
  const from = entriesOf(log).length * 0.75 - 1;
  return templatesOf(log).flatMap(({ count, last, latest }) => (count >= REPEATS && last >= from ? latest : []));
}

/** Why a running program does not pass its probe. It may say so only once, or only as a warning. */
export function reasonForUnreadiness(log: Lines): (LogLine & { isRefrain: boolean }) | undefined {
  const entries = templatesOf(log)
    .toSorted((one, other) => other.last - one.last)
    .map(({ latest }) => latest)
    .filter((entry) => !GOT_PAST.test(gistOf(entry).message));
  const saying = (words: RegExp): Entry[] => entries.filter((entry) => words.test(gistOf(entry).message));
  const isAmiss = (entry: Entry): boolean =>
    entry.head.level === 'warning' && [FAILURE, AMISS].some((words) => words.test(entry.head.message));
  const refrains = refrainsOf(log).filter((one) => entries.includes(one));
  const entry =
    saying(NOT_READY).find((one) => namesSomething(inFull(one).message) && one.head.level !== 'info') ??
    standingError(log)?.latest ??
    entries.find((one) => rankOf(one) !== undefined) ??
    entries.find(isAmiss) ??
    saying(NOT_READY)[0] ??
    saying(WAITING)[0] ??
    refrains.find(({ head }) => head.level === 'warning') ??
    refrains.find(({ head }) => LACKING.test(head.message));
  return entry && { ...inFull(entry), isRefrain: refrains.includes(entry) };
}
