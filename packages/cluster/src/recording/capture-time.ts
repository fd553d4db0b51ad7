import { MINUTE_MS, median } from '@dod/runtime';
import { isJsonOrYaml } from '../kubectl-output/json-or-yaml.ts';
import { parseAgeMs, parseTimestamp } from '../kubectl-output/value-parsers.ts';
import type { RecordedCommand } from './recorded-commands.ts';

/** Below this, kubectl prints an age to the second. */
const EXACT_AGE_MS = 10 * MINUTE_MS;
/** When no age is shown, assume that the recording was made this long after its latest timestamp. */
const UNKNOWN_DELAY_MS = 5 * MINUTE_MS;

const PAST_TIME =
  /(?:Started|Finished|Start Time|CreationTimestamp|RenewTime): +(\w{3}, [\w :+-]{26})|\b(?:startedAt|finishedAt|creationTimestamp|last\w{0,12}Time\w{0,5})"?: ?["']?(\d[\w:.+-]{19,34})/g;

function findLatestTime(entries: RecordedCommand[]): number {
  const stamps = new Set(
    entries.flatMap(({ text }) => [...text.matchAll(PAST_TIME)].map(([, printed, json]) => printed ?? json)),
  );
  return [...stamps].reduce((latest, stamp) => Math.max(latest, Number(parseTimestamp(stamp) ?? 0)), 0);
}

/** The age of each row, by name. It is the first cell that looks like one, apart from that of the last restart. */
function parseAgesByName(entries: RecordedCommand[]): Map<string, number | undefined> {
  const rows = entries
    .filter(({ command }) => command.verb === 'get')
    .flatMap(({ command, text }) => (isJsonOrYaml(command, text) ? [] : text.split('\n')));
  return new Map(
    rows.reverse().map((row) => [/^\S*/.exec(row)?.[0] ?? '', parseAgeMs(/\s(\d+[ydhms]\w*)(?:\s|$)/.exec(row)?.[1])]),
  );
}

function listCreationTimesAndAges(entries: RecordedCommand[]): { createdAt: number; age: number }[] {
  const ages = parseAgesByName(entries);
  return entries
    .filter(({ command }) => command.verb === 'describe')
    .flatMap(({ text }) => text.split(/^Name: +/m))
    .flatMap((text) => {
      const createdAt = parseTimestamp(/^(?:Start Time|CreationTimestamp): +(\S.*)/m.exec(text)?.[1]);
      const age = parseAgeMs(/ Scheduled +(\w+)/.exec(text)?.[1]) ?? ages.get(/^\S*/.exec(text)?.[0] ?? '');
      return createdAt && age !== undefined ? [{ createdAt: Number(createdAt), age }] : [];
    });
}

/**
 * Estimates when a recording without `capturedAt` was made. Its commands may span minutes, so the times of pods are
 * preferred. Returns undefined if it holds no absolute time.
 */
export function estimateCaptureTime(all: RecordedCommand[]): Date | undefined {
  const entries = all.filter(({ command }) => command.verb !== 'logs' && command.kind !== 'ConfigMap');
  const pods = entries.filter(({ command }) => command.kind === 'Pod');
  const exact = median(
    listCreationTimesAndAges(pods).flatMap(({ createdAt, age }) => (age < EXACT_AGE_MS ? createdAt + age : [])),
  );
  if (exact) return new Date(Math.max(exact, findLatestTime(pods)));

  // Ages are rounded down, so they give only a lower bound.
  const anchors = [
    pods,
    entries.filter(({ command }) => command.kind === 'Deployment' || command.kind === 'Node'),
  ].flatMap(listCreationTimesAndAges);
  const latest = findLatestTime(entries);
  if (anchors.length === 0) return latest ? new Date(latest + UNKNOWN_DELAY_MS) : undefined;
  return new Date(Math.max(latest, median(anchors.map(({ createdAt, age }) => createdAt + age)) || 0));
}
