import type { DiagnosisAccuracyReport, IncidentPattern, NoisyAlert, SimilarIncident } from '@dod/console';
import { formatDuration } from '@dod/runtime';
import { type Translated, translate, untranslated } from '../language.ts';
import { formatTable, formatTableOrEmptyMessage, type OutputLine, printResult, styleLine } from '../terminal-output.ts';
import { translateColumns } from '../value-labels.ts';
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

export const formatLimitHint = ({ items, total }: List<unknown>): Translated[] =>
  total > items.length
    ? [
        translate(
          `${total - items.length} more. Raise --limit to see them.`,
          `另有 ${total - items.length} 条。调大 --limit 即可查看。`,
        ),
      ]
    : [];

export async function listSimilarIncidents(options: ApiCommandOptions, id: string): Promise<void> {
  const found = await createApiClient(options).get<List<SimilarIncident>>(apiPath`/incidents/${id}/similar`);
  const describe = (one: SimilarIncident): OutputLine[] => [
    styleLine(
      'bold',
      translate(
        `${one.id}  ${one.title}  (${formatPercent(one.similarity)} alike, ${formatAge(one.createdAt)} ago)`,
        `${one.id}  ${one.title}  （相似度 ${formatPercent(one.similarity)}，${formatAge(one.createdAt)} 前）`,
      ),
    ),
    translate(`  Cause: ${one.cause ?? 'not recorded'}`, `  根因：${one.cause ?? '无记录'}`),
    translate(`  Fix:   ${one.fix ?? 'not recorded'}`, `  修复：${one.fix ?? '无记录'}`),
  ];
  printResult(options, found, () =>
    found.total === 0
      ? [translate('No ended incident is like it.', '没有与之相似的已结束事件。')]
      : found.items.flatMap(describe),
  );
}

function describePattern(pattern: IncidentPattern): OutputLine[] {
  const { title, cause, occurrences, successRate, escalationRate, meanSecondsToResolve: seconds } = pattern;
  const mean =
    seconds === null
      ? ''
      : translate(
          ` in ${formatDuration(Math.round(seconds) * 1000)} on average`,
          `，平均用时 ${formatDuration(Math.round(seconds) * 1000)}`,
        );
  return [
    styleLine('bold', untranslated(`${occurrences}×  ${title}${cause ? ` (${cause})` : ''}`)),
    translate(
      `  ${successRate === null ? 'None has ended' : `${formatPercent(successRate)} resolved${mean}`}, ${formatPercent(escalationRate)} escalated. Latest: ${pattern.incidentIds.slice(0, 3).join(', ')}`,
      `  ${successRate === null ? '均未结束' : `${formatPercent(successRate)} 已解决${mean}`}，${formatPercent(escalationRate)} 已升级。最近：${pattern.incidentIds.slice(0, 3).join(', ')}`,
    ),
    ...pattern.fixes.map(({ description, worked, failed, keepsFailing }) =>
      translate(
        `  ${description}: worked ${worked}, failed ${failed}${keepsFailing ? ', and keeps failing' : ''}`,
        `  ${description}：成功 ${worked} 次，失败 ${failed} 次${keepsFailing ? '，且持续失败' : ''}`,
      ),
    ),
    ...(pattern.recommendation
      ? [translate(`  Recommended: ${pattern.recommendation.text}`, `  建议：${pattern.recommendation.text}`)]
      : []),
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
      ? [translate('Nothing has happened twice yet.', '还没有重复发生的问题。')]
      : [...found.items.flatMap(describePattern), ...formatLimitHint(found)],
  );
}

export async function listNoisyAlerts(options: LearningReportOptions): Promise<void> {
  const found = await createApiClient(options).get<List<NoisyAlert>>('/noisy-alerts', toLearningReportQuery(options));
  const rows = found.items.map(({ name, incidents, reopened, pages, endedAlone, advice }) =>
    [name, incidents, reopened, pages, endedAlone, advice ?? ''].map(String),
  );
  const heading = translateColumns('ALERT', 'INCIDENTS', 'REOPENED', 'PAGES', 'ENDED ALONE', 'ADVICE');
  printResult(options, found, () =>
    formatTableOrEmptyMessage(
      heading,
      rows,
      translate('No alert opened an incident in that time.', '该时段内没有告警产生事件。'),
      formatLimitHint(found),
    ),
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
      translate(
        'Give a verdict (helpful, not-helpful or incorrect), --cause, --fix, --comment or --should-escalate.',
        '请给出评价（helpful、not-helpful 或 incorrect）、--cause、--fix、--comment 或 --should-escalate。',
      ),
    );
  const entry = await createApiClient(options).post(apiPath`/incidents/${id}/feedback`, body);
  printResult(options, entry, () => [translate('Your feedback is recorded.', '你的反馈已记录。')]);
}

export async function showAccuracyReport(options: LearningReportOptions): Promise<void> {
  const report = await createApiClient(options).get<DiagnosisAccuracyReport>(
    '/accuracy',
    toLearningReportQuery(options),
  );
  const rows = [{ ...report, service: translate('All', '全部') }, ...report.byService].map((one) =>
    [one.service, one.judged, one.helpful, one.notHelpful, one.incorrect, formatPercent(one.accuracy)].map(String),
  );
  const misses = report.commonMisses.map(({ cause, count, incidentIds, actual }) =>
    translate(
      `Wrongly diagnosed as ${cause}: ${count} (${incidentIds.join(', ')})${actual[0] ? `. Last time it was: ${actual[0]}` : ''}`,
      `误诊为 ${cause}：${count} 次（${incidentIds.join(', ')}）${actual[0] ? `。上次的实际根因：${actual[0]}` : ''}`,
    ),
  );
  printResult(options, report, () =>
    report.judged === 0
      ? [
          translate(
            'Nobody gave a verdict in that time. Use the buttons on a card, or: dod feedback',
            '该时段内无人评价。请使用卡片上的按钮，或：dod feedback',
          ),
        ]
      : [
          ...formatTable([
            translateColumns('SERVICE', 'JUDGED', 'HELPFUL', 'NOT HELPFUL', 'INCORRECT', 'ACCURACY'),
            ...rows,
          ]),
          ...misses,
        ],
  );
}
