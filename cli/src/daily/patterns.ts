import type { AccuracyReport, NoisyAlert, Pattern, SimilarIncident } from '@dod/console';
import { formatDuration } from '@dod/runtime';
import { type Line, print, styled, table } from '../terminal.ts';
import { at, connect, type Options } from './client.ts';
import { age } from './times.ts';

export interface Narrowed extends Options {
  window?: string;
  team?: string;
  limit?: string;
}
interface List<Item> {
  items: Item[];
  total: number;
}

const percent = (share: number | null): string => (share === null ? '-' : `${Math.round(share * 100)}%`);

export const narrowing = ({ window, team, limit }: Narrowed): Record<string, string | undefined> => ({
  window,
  team,
  limit,
});

export const more = ({ items, total }: List<unknown>): string[] =>
  total > items.length ? [`${total - items.length} more. Raise --limit to see them.`] : [];

export async function listSimilar(options: Options, id: string): Promise<void> {
  const found = await connect(options).get<List<SimilarIncident>>(at`/incidents/${id}/similar`);
  const describe = (one: SimilarIncident): Line[] => [
    styled('bold', `${one.id}  ${one.title}  (${percent(one.similarity)} alike, ${age(one.createdAt)} ago)`),
    `  Cause: ${one.cause ?? 'not recorded'}`,
    `  Fix:   ${one.fix ?? 'not recorded'}`,
  ];
  print(options, found, () => (found.total === 0 ? ['No ended incident is like it.'] : found.items.flatMap(describe)));
}

function describePattern(pattern: Pattern): Line[] {
  const { title, cause, occurrences, successRate, escalationRate, meanSecondsToResolve: seconds } = pattern;
  const mean = seconds === null ? '' : ` in ${formatDuration(Math.round(seconds) * 1000)} on average`;
  return [
    styled('bold', `${occurrences}×  ${title}${cause ? ` (${cause})` : ''}`),
    `  ${successRate === null ? 'None has ended' : `${percent(successRate)} resolved${mean}`}, ${percent(escalationRate)} escalated. Latest: ${pattern.incidentIds.slice(0, 3).join(', ')}`,
    ...pattern.fixes.map(
      ({ description, worked, failed, keepsFailing }) =>
        `  ${description}: worked ${worked}, failed ${failed}${keepsFailing ? ', and keeps failing' : ''}`,
    ),
    ...(pattern.recommendation ? [`  Recommended: ${pattern.recommendation.text}`] : []),
  ];
}

export async function listPatterns(options: Narrowed, id: string | undefined): Promise<void> {
  const api = connect(options);
  if (id !== undefined) {
    const pattern = await api.get<Pattern>(at`/incidents/${id}/pattern`);
    return print(options, pattern, () => describePattern(pattern));
  }
  const found = await api.get<List<Pattern>>('/patterns', narrowing(options));
  print(options, found, () =>
    found.total === 0 ? ['Nothing has happened twice yet.'] : [...found.items.flatMap(describePattern), ...more(found)],
  );
}

export async function listNoisy(options: Narrowed): Promise<void> {
  const found = await connect(options).get<List<NoisyAlert>>('/noisy-alerts', narrowing(options));
  const rows = found.items.map(({ name, incidents, reopened, pages, endedAlone, advice }) =>
    [name, incidents, reopened, pages, endedAlone, advice ?? ''].map(String),
  );
  const heading = ['ALERT', 'INCIDENTS', 'REOPENED', 'PAGES', 'ENDED ALONE', 'ADVICE'];
  print(options, found, () =>
    found.total === 0 ? ['No alert opened an incident in that time.'] : [...table([heading, ...rows]), ...more(found)],
  );
}

interface FeedbackOptions extends Options {
  cause?: string;
  fix?: string;
  comment?: string;
  shouldEscalate?: boolean;
}

export async function giveFeedback(options: FeedbackOptions, id: string, verdict: string | undefined): Promise<void> {
  const { cause: actualRootCause, fix: actualResolution, comment, shouldEscalate } = options;
  const body = {
    verdict: verdict?.toLowerCase().replace('-', '_'),
    actualRootCause,
    actualResolution,
    comment,
    shouldEscalate,
  };
  if (Object.values(body).every((value) => value === undefined))
    throw new Error(
      'Give a verdict (helpful, not-helpful or incorrect), --cause, --fix, --comment or --should-escalate.',
    );
  const entry = await connect(options).post(at`/incidents/${id}/feedback`, body);
  print(options, entry, () => ['Your feedback is recorded.']);
}

export async function showAccuracy(options: Narrowed): Promise<void> {
  const report = await connect(options).get<AccuracyReport>('/accuracy', narrowing(options));
  const rows = [{ ...report, service: 'All' }, ...report.byService].map((one) =>
    [one.service, one.judged, one.helpful, one.notHelpful, one.incorrect, percent(one.accuracy)].map(String),
  );
  const misses = report.commonMisses.map(
    ({ cause, count, incidentIds, actual }) =>
      `Wrongly diagnosed as ${cause}: ${count} (${incidentIds.join(', ')})${actual[0] ? `. Last time it was: ${actual[0]}` : ''}`,
  );
  print(options, report, () =>
    report.judged === 0
      ? ['Nobody gave a verdict in that time. Use the buttons on a card, or: dod feedback']
      : [...table([['SERVICE', 'JUDGED', 'HELPFUL', 'NOT HELPFUL', 'INCORRECT', 'ACCURACY'], ...rows]), ...misses],
  );
}
