import type { AutonomyFallback, LearningDraft, RiskThresholdTuning } from '@dod/console';
import { formatTableOrEmptyMessage, prefixLines, printResult } from '../terminal-output.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatLocalTime } from './local-time.ts';
import { readTextFile } from './read-text-file.ts';

const NO_TEAM = '(no team)';

export async function listDrafts(options: ApiCommandOptions & { all?: boolean }): Promise<void> {
  const api = createApiClient(options);
  const page = await api.getAllPages<LearningDraft>('/drafts', { status: options.all ? undefined : 'pending' });
  const rows = page.items.map(({ id, kind, status, createdAt, title }) => [
    `${id}`,
    kind,
    status,
    formatLocalTime(createdAt),
    title,
  ]);
  const heading = ['ID', 'KIND', 'STATUS', 'WRITTEN', 'TITLE'];
  printResult(options, page, () =>
    formatTableOrEmptyMessage(heading, rows, options.all ? 'No drafts.' : 'No draft waits for review.'),
  );
}

/** Only the text, so that it can be saved, corrected and approved. */
export async function showDraft(options: ApiCommandOptions, id: string): Promise<void> {
  const draft = await createApiClient(options).get<LearningDraft>(apiPath`/drafts/${id}`);
  printResult(options, draft, () => prefixLines('', draft.text));
}

export function createDraftReviewHandler(
  action: 'approve' | 'reject',
): (options: ApiCommandOptions & { file?: string; reason?: string }, id: string) => Promise<void> {
  return async (options, id) => {
    const { file, reason } = options;
    const text = file === undefined ? undefined : await readTextFile(file);
    const draft = await createApiClient(options).post<LearningDraft>(apiPath`/drafts/${id}/${action}`, {
      text,
      reason,
    });
    printResult(options, draft, () => [`Draft ${draft.id} is ${draft.status}.`]);
  };
}

export async function listTunings(options: ApiCommandOptions): Promise<void> {
  const page = await createApiClient(options).getAllPages<RiskThresholdTuning>('/tunings');
  const rows = page.items.map((one) => [
    `${one.id}`,
    formatLocalTime(one.createdAt),
    one.team ?? NO_TEAM,
    one.threshold,
    `${one.from} → ${one.to} (${one.to > one.from ? 'freer' : 'stricter'})`,
    `${one.wrongBefore} → ${one.wrongAfter} of ${one.samples}`,
    one.decidedBy ? `${one.status} by ${one.decidedBy}` : one.status,
  ]);
  const heading = ['ID', 'PROPOSED', 'TEAM', 'THRESHOLD', 'STEP', 'WRONG', 'STATUS'];
  printResult(options, page, () => formatTableOrEmptyMessage(heading, rows, 'No threshold has been tuned.'));
}

export function createTuningReviewHandler(
  action: 'approve' | 'reject' | 'revert',
): (options: ApiCommandOptions, id: string) => Promise<void> {
  return async (options, id) => {
    const api = createApiClient(options);
    const one = await api.post<RiskThresholdTuning>(apiPath`/tunings/${id}/${action}`, {}, 'See them with: dod tuning');
    printResult(options, one, () => [`The step of ${one.threshold} from ${one.from} to ${one.to} is ${one.status}.`]);
  };
}

export async function listFallBacks(options: ApiCommandOptions): Promise<void> {
  const page = await createApiClient(options).getAllPages<AutonomyFallback>('/fall-backs');
  const rows = page.items.map(({ id, createdAt, team, liftedBy, reasons }) => [
    `${id}`,
    formatLocalTime(createdAt),
    team ?? NO_TEAM,
    liftedBy ? `lifted by ${liftedBy}` : 'in force',
    reasons.join(' '),
  ]);
  const heading = ['ID', 'SINCE', 'TEAM', 'STATUS', 'WHY'];
  printResult(options, page, () => formatTableOrEmptyMessage(heading, rows, 'No team has fallen back to approve.'));
}

export async function liftFallBack(options: ApiCommandOptions, id: string): Promise<void> {
  const one = await createApiClient(options).post<AutonomyFallback>(apiPath`/fall-backs/${id}/lift`);
  printResult(options, one, () => [`Lifted. The configured autonomy holds again for ${one.team ?? NO_TEAM}.`]);
}
