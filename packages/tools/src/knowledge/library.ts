import { unescape as unescapeUrl } from 'node:querystring';
import type { RunbookFolder } from '@dod/config';
import { MINUTE } from '@dod/runtime';
import { isChosen, type Scene } from '../scene.ts';
import { type Runbook, readShelf, type Shelf } from './folder.ts';
import { wordsOf } from './words.ts';

export type Reader = Pick<Scene, 'config' | 'redact' | 'clock' | 'team'>;

export interface RunbookClues {
  /** Of the alerts, whose `runbook_url` and `alertname` are used. */
  alerts?: { labels: Record<string, string>; annotations: Record<string, string> }[] | undefined;
  /** Such as `oom-killed`, the likeliest first. */
  causes?: string[] | undefined;
}

const FRESH_FOR = MINUTE;
const shelves = new WeakMap<RunbookFolder, { readAt: number; shelf: Promise<Shelf> }>();

export const foldersOf = (reader: Reader): RunbookFolder[] =>
  reader.config.runbooks.filter(({ space }) => isChosen(reader, 'knowledge_spaces', space));

async function runbooksOf(reader: Reader): Promise<Runbook[]> {
  const now = reader.clock().getTime();
  const reading = foldersOf(reader).map((folder) => {
    const known = shelves.get(folder);
    const fresh =
      known && now - known.readAt < FRESH_FOR ? known : { readAt: now, shelf: readShelf(folder, reader.redact) };
    shelves.set(folder, fresh);
    return fresh.shelf;
  });
  return (await Promise.all(reading)).flatMap(({ runbooks }) => runbooks);
}

/** `KubePodCrashLooping` and `kube-pod-crash-looping` are one name. */
const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The fragment and the last part of the path, either of which may name a runbook. */
function namesIn(url: string): string[] {
  const [address = '', fragment = ''] = url.split('#');
  const page = address.split('?')[0]?.split('/').findLast(Boolean) ?? '';
  return [unescapeUrl(page).replace(/\.(?:md|markdown|html?)$/i, ''), unescapeUrl(fragment)];
}

/** The team's runbook for an incident: by `runbook_url`, else by alert name, else by cause. No address is fetched. */
export async function matchRunbook(
  reader: Reader,
  { alerts = [], causes = [] }: RunbookClues,
): Promise<Runbook | undefined> {
  const runbooks = await runbooksOf(reader);
  const urls = alerts.flatMap(({ annotations }) => annotations.runbook_url || annotations.runbook || []);
  const published = runbooks.find(({ url }) => url && urls.includes(url));
  const byName = new Map(runbooks.toReversed().flatMap((one) => one.names.map((name) => [plain(name), one] as const)));
  const wanted = [...urls.flatMap(namesIn), ...alerts.flatMap(({ labels }) => labels.alertname ?? []), ...causes];
  return published ?? byName.get(wanted.map(plain).find((name) => name && byName.has(name)) ?? ' ');
}

/** The best first. The score, from 0 to 1, is the share of the words found, and those in a name count double. */
export async function searchRunbooks(reader: Reader, query: string): Promise<(Runbook & { score: number })[]> {
  const words = wordsOf(query);
  return (await runbooksOf(reader))
    .map((runbook) => {
      const [names, text] = [runbook.names.join(' ').toLowerCase(), runbook.text.toLowerCase()];
      const points = words.reduce((sum, word) => sum + (names.includes(word) ? 2 : Number(text.includes(word))), 0);
      return { ...runbook, score: points / (2 * words.length) };
    })
    .filter(({ score }) => score > 0)
    .sort((one, other) => other.score - one.score);
}
