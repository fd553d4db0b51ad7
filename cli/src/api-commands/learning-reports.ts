import type { DiagnosisAccuracyReport, IncidentPattern, NoisyAlert, SimilarIncident } from '@dod/console';
import { formatDuration } from '@dod/runtime';
import { formatTable, formatTableOrEmptyMessage, type OutputLine, printResult, styleLine } from '../terminal-output.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatAge } from './local-time.ts';

export interface LearningReportOptions extends ApiCommandOptions {
  window?: string;
  team?: string;
  limit?: string;
}
interface List<Item> {
  items: Item[];
  total: number;
}

const formatPercent = (share: number | null): string => (share === null ? '-' : `${Math.round(share * 100)}%`);

export const toLearningReportQuery = ({
  window,
  team,
  limit,
}: LearningReportOptions): Record<string, string | undefined> => ({
  window,
  team,
  limit,
});

export const formatLimitHint = ({ items, total }: List<unknown>): string[] =>
  total > items.length ? [`${total - items.length} more. Raise --limit to see them.`] : [];

export async function listSimilarIncidents(options: ApiCommandOptions, id: string): Promise<void> {
  const found = await createApiClient(options).get<List<SimilarIncident>>(apiPath`/incidents/${id}/similar`);
  const describe = (one: SimilarIncident): OutputLine[] => [
    styleLine(
      'bold',
      `${one.id}  ${one.title}  (${formatPercent(one.similarity)} alike, ${formatAge(one.createdAt)} ago)`,
    ),
    `  Cause: ${one.cause ?? 'not recorded'}`,
    `  Fix:   ${one.fix ?? 'not recorded'}`,
  ];
  printResult(options, found, () =>
    found.total === 0 ? ['No ended incident is like it.'] : found.items.flatMap(describe),
  );
}

function describePattern(pattern: IncidentPattern): OutputLine[] {
  const { title, cause, occurrences, successRate, escalationRate, meanSecondsToResolve: seconds } = pattern;
  const mean = seconds === null ? '' : ` in ${formatDuration(Math.round(seconds) * 1000)} on average`;
  return [
    styleLine('bold', `${occurrences}×  ${title}${cause ? ` (${cause})` : ''}`),
    `  ${successRate === null ? 'None has ended' : `${formatPercent(successRate)} resolved${mean}`}, ${formatPercent(escalationRate)} escalated. Latest: ${pattern.incidentIds.slice(0, 3).join(', ')}`,
    ...pattern.fixes.map(
      ({ description, worked, failed, keepsFailing }) =>
        `  ${description}: worked ${worked}, failed ${failed}${keepsFailing ? ', and keeps failing' : ''}`,
    ),
    ...(pattern.recommendation ? [`  Recommended: ${pattern.recommendation.text}`] : []),
  ];
}

export async function listIncidentPatterns(options: LearningReportOptions, id: string | undefined): Promise<void> {
  const api = createApiClient(options);
  if (id !== undefined) {
    const pattern = await api.get<IncidentPattern>(apiPath`/incidents/${id}/pattern`);
    return printResult(options, pattern, () => describePattern(pattern));
  }
  const found = await api.get<List<IncidentPattern>>('/patterns', toLearningReportQuery(options));
  printResult(options, found, () =>
    found.total === 0
      ? ['Nothing has happened twice yet.']
      : [...found.items.flatMap(describePattern), ...formatLimitHint(found)],
  );
}

export async function listNoisyAlerts(options: LearningReportOptions): Promise<void> {
  const found = await createApiClient(options).get<List<NoisyAlert>>('/noisy-alerts', toLearningReportQuery(options));
  const rows = found.items.map(({ name, incidents, reopened, pages, endedAlone, advice }) =>
    [name, incidents, reopened, pages, endedAlone, advice ?? ''].map(String),
  );
  const heading = ['ALERT', 'INCIDENTS', 'REOPENED', 'PAGES', 'ENDED ALONE', 'ADVICE'];
  printResult(options, found, () =>
    formatTableOrEmptyMessage(heading, rows, 'No alert opened an incident in that time.', formatLimitHint(found)),
  );
}

interface FeedbackOptions extends ApiCommandOptions {
  cause?: string;
  fix?: string;
  comment?: string;
  shouldEscalate?: boolean;
}

export async function submitIncidentFeedback(
  options: FeedbackOptions,
  id: string,
  verdict: string | undefined,
): Promise<void> {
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
  const entry = await createApiClient(options).post(apiPath`/incidents/${id}/feedback`, body);
  printResult(options, entry, () => ['Your feedback is recorded.']);
}

export async function showAccuracyReport(options: LearningReportOptions): Promise<void> {
  const report = await createApiClient(options).get<DiagnosisAccuracyReport>(
    '/accuracy',
    toLearningReportQuery(options),
  );
  const rows = [{ ...report, service: 'All' }, ...report.byService].map((one) =>
    [one.service, one.judged, one.helpful, one.notHelpful, one.incorrect, formatPercent(one.accuracy)].map(String),
  );
  const misses = report.commonMisses.map(
    ({ cause, count, incidentIds, actual }) =>
      `Wrongly diagnosed as ${cause}: ${count} (${incidentIds.join(', ')})${actual[0] ? `. Last time it was: ${actual[0]}` : ''}`,
  );
  printResult(options, report, () =>
    report.judged === 0
      ? ['Nobody gave a verdict in that time. Use the buttons on a card, or: dod feedback']
      : [
          ...formatTable([['SERVICE', 'JUDGED', 'HELPFUL', 'NOT HELPFUL', 'INCORRECT', 'ACCURACY'], ...rows]),
          ...misses,
        ],
  );
}
