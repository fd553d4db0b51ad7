// dod runs and dod cancel.
import type { Page, Run } from '@dod/console';
import type { RunReport } from '@dod/procedures';
import { translate } from '../../language.ts';
import { formatTable, prefixLines, printResult } from '../../terminal-output.ts';
import { translateColumns, translateValue } from '../../value-labels.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from '../api-client.ts';
import { formatLocalTime } from '../local-time.ts';

interface ListOptions extends ApiCommandOptions {
  status?: string;
  procedure?: string;
  limit?: string;
  after?: string;
  checkpoint?: boolean;
}

/** A query and a rollback are not a deployment, and a rehearsal changed nothing. */
function formatRunName({ procedure, intent, incidentId }: Run): string {
  if (!procedure) return translate(`plan of ${incidentId}`, `${incidentId} 的方案`);
  return intent && intent !== 'run' ? `${procedure} · ${intent}` : procedure;
}

function toTableRow(run: Run): string[] {
  const { id, status, rehearsal, startedAt, requestedBy, question, reason } = run;
  const note = question?.text.split('\n').at(-1) ?? reason ?? '';
  const outcome = translateValue(status) + (rehearsal ? translate(' (rehearsal)', '（演练）') : '');
  return [id, formatRunName(run), outcome, formatLocalTime(startedAt), requestedBy ?? '', note];
}

async function showRun(options: ListOptions, id: string): Promise<void> {
  const api = createApiClient(options);
  if (options.checkpoint) return printResult({ json: true }, await api.get(apiPath`/runs/${id}/checkpoint`), () => []);
  const run = await api.get<Run>(apiPath`/runs/${id}`);
  if (!run.procedure) return printResult(options, run, () => formatTable([toTableRow(run)]));
  const report = await api.get<RunReport>(apiPath`/runs/${id}/report`);
  const { question } = run;
  const waiting = question
    ? translate(
        `\n\n${question.text}\nAnswer with: dod resume ${run.id}`,
        `\n\n${question.text}\n如要回答：dod resume ${run.id}`,
      )
    : '';
  printResult(options, { ...report, question }, () => prefixLines('', report.text + waiting));
}

export async function listRuns(options: ListOptions, id?: string): Promise<void> {
  if (id !== undefined) return showRun(options, id);
  if (options.checkpoint)
    throw new Error(translate('Name the run: dod runs ID --checkpoint', '请指定执行编号：dod runs ID --checkpoint'));
  const { status, procedure, limit, after } = options;
  const page = await createApiClient(options).get<Page<Run>>('/runs', { status, procedure, limit, after });
  printResult(options, page, () => {
    if (page.items.length === 0)
      return [translate('No runs. dod run lists the procedures.', '没有执行记录。dod run 可列出流程。')];
    const more = page.next
      ? [
          translate(
            `${page.items.length} of ${page.total}. For more, add: --after ${page.next}`,
            `显示 ${page.items.length} 条，共 ${page.total} 条。如需更多，请加：--after ${page.next}`,
          ),
        ]
      : [];
    return [
      ...formatTable([
        translateColumns('ID', 'WHAT', 'STATUS', 'STARTED', 'BY', 'NOTE'),
        ...page.items.map(toTableRow),
      ]),
      ...more,
    ];
  });
}

export async function cancelRun(options: ApiCommandOptions, given?: string): Promise<void> {
  const api = createApiClient(options);
  const open = given ? [] : (await api.getAllPages<Run>('/runs', { status: 'running,waiting' })).items;
  const ids = given ? [given] : open.flatMap(({ id, procedure }) => (procedure ? id : []));
  const [id] = ids;
  if (id === undefined) throw new Error(translate('No procedure is running or waiting.', '没有正在执行或等待的流程。'));
  if (ids.length > 1)
    throw new Error(translate(`Name the run to cancel: ${ids.join(', ')}.`, `请指定要取消的执行：${ids.join(', ')}。`));
  const run = await api.post<Run>(apiPath`/runs/${id}/cancel`);
  printResult(options, run, () => [
    translate(
      `${run.id} stops at its next safe point. See where it stands with: dod runs ${run.id}`,
      `${run.id} 将在下一个安全点停止。查看当前状态：dod runs ${run.id}`,
    ),
  ]);
}
