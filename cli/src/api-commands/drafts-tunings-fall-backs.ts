import type { AutonomyFallback, LearningDraft, RiskThresholdTuning } from '@dod/console';
import { translate } from '../language.ts';
import { formatTableOrEmptyMessage, prefixLines, printResult } from '../terminal-output.ts';
import { translateColumns, translateValue } from '../value-labels.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatLocalTime } from './local-time.ts';
import { readTextFile } from './read-text-file.ts';

const formatTeam = (team: string | null): string => team ?? translate('(no team)', '（无团队）');

export async function listDrafts(options: ApiCommandOptions & { all?: boolean }): Promise<void> {
  const api = createApiClient(options);
  const page = await api.getAllPages<LearningDraft>('/drafts', { status: options.all ? undefined : 'pending' });
  const rows = page.items.map(({ id, kind, status, createdAt, title }) => [
    `${id}`,
    translateValue(kind),
    translateValue(status),
    formatLocalTime(createdAt),
    title,
  ]);
  const heading = translateColumns('ID', 'KIND', 'STATUS', 'WRITTEN', 'TITLE');
  printResult(options, page, () =>
    formatTableOrEmptyMessage(
      heading,
      rows,
      options.all
        ? translate('No drafts.', '没有草稿。')
        : translate('No draft waits for review.', '没有待审核的草稿。'),
    ),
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
    printResult(options, draft, () => [
      translate(`Draft ${draft.id} is ${draft.status}.`, `草稿 ${draft.id}：${translateValue(draft.status)}。`),
    ]);
  };
}

export async function listTunings(options: ApiCommandOptions): Promise<void> {
  const page = await createApiClient(options).getAllPages<RiskThresholdTuning>('/tunings');
  const rows = page.items.map((one) => [
    `${one.id}`,
    formatLocalTime(one.createdAt),
    formatTeam(one.team),
    one.threshold,
    `${one.from} → ${one.to} (${one.to > one.from ? translate('freer', '放宽') : translate('stricter', '收紧')})`,
    translate(
      `${one.wrongBefore} → ${one.wrongAfter} of ${one.samples}`,
      `${one.wrongBefore} → ${one.wrongAfter}，共 ${one.samples}`,
    ),
    one.decidedBy
      ? translate(`${one.status} by ${one.decidedBy}`, `${translateValue(one.status)}（${one.decidedBy}）`)
      : translateValue(one.status),
  ]);
  const heading = translateColumns('ID', 'PROPOSED', 'TEAM', 'THRESHOLD', 'STEP', 'WRONG', 'STATUS');
  printResult(options, page, () =>
    formatTableOrEmptyMessage(heading, rows, translate('No threshold has been tuned.', '尚未调整过任何阈值。')),
  );
}

export function createTuningReviewHandler(
  action: 'approve' | 'reject' | 'revert',
): (options: ApiCommandOptions, id: string) => Promise<void> {
  return async (options, id) => {
    const api = createApiClient(options);
    const one = await api.post<RiskThresholdTuning>(
      apiPath`/tunings/${id}/${action}`,
      {},
      translate('See them with: dod tuning', '查看列表：dod tuning'),
    );
    printResult(options, one, () => [
      translate(
        `The step of ${one.threshold} from ${one.from} to ${one.to} is ${one.status}.`,
        `${one.threshold} 从 ${one.from} 到 ${one.to} 的调整：${translateValue(one.status)}。`,
      ),
    ]);
  };
}

export async function listFallBacks(options: ApiCommandOptions): Promise<void> {
  const page = await createApiClient(options).getAllPages<AutonomyFallback>('/fall-backs');
  const rows = page.items.map(({ id, createdAt, team, liftedBy, reasons }) => [
    `${id}`,
    formatLocalTime(createdAt),
    formatTeam(team),
    liftedBy ? translate(`lifted by ${liftedBy}`, `已由 ${liftedBy} 解除`) : translate('in force', '生效中'),
    reasons.join(' '),
  ]);
  const heading = translateColumns('ID', 'SINCE', 'TEAM', 'STATUS', 'WHY');
  printResult(options, page, () =>
    formatTableOrEmptyMessage(
      heading,
      rows,
      translate('No team has fallen back to approve.', '没有团队回退到人工批准。'),
    ),
  );
}

export async function liftFallBack(options: ApiCommandOptions, id: string): Promise<void> {
  const one = await createApiClient(options).post<AutonomyFallback>(apiPath`/fall-backs/${id}/lift`);
  printResult(options, one, () => [
    translate(
      `Lifted. The configured autonomy holds again for ${formatTeam(one.team)}.`,
      `已解除。${formatTeam(one.team)} 恢复为配置的自治级别。`,
    ),
  ]);
}
