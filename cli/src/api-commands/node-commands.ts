import type { NodeCommand, Page } from '@dod/console';
import { type Translated, translate, untranslated } from '../language.ts';
import { askYesNo, formatTableOrEmptyMessage, prefixLines, printResult, writeLines } from '../terminal-output.ts';
import { translateColumns, translateValue } from '../value-labels.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatLocalTime } from './local-time.ts';

interface DecisionOptions extends ApiCommandOptions {
  reason?: string;
  yes?: boolean;
}

function formatNodeCommand(entry: NodeCommand): Translated[] {
  const { id, status, cluster, incidentId, command, reason, rating, opinion, alternative, decidedBy, output } = entry;
  return [
    untranslated(
      [
        id,
        translateValue(status),
        cluster,
        incidentId,
        decidedBy && translate(`decided by ${decidedBy}`, `由 ${decidedBy} 决定`),
      ]
        .filter(Boolean)
        .join('  '),
    ),
    ...prefixLines('  $ ', command),
    translate(`Audit: ${reason}`, `审计：${reason}`),
    ...(rating
      ? [
          translate(
            `Model, which can be misled: ${rating}. ${opinion}`,
            `模型的意见（可能被误导）：${translateValue(rating)}。${opinion}`,
          ),
        ]
      : []),
    ...(alternative ? [translate(`Alternative: ${alternative}`, `替代命令：${alternative}`)] : []),
    ...(output ? prefixLines('  │ ', output) : []),
  ];
}

export async function listNodeCommands(options: ApiCommandOptions & { all?: boolean }): Promise<void> {
  const query = { status: options.all ? undefined : 'waiting' };
  const page = await createApiClient(options).get<Page<Omit<NodeCommand, 'output'>>>('/commands', query);
  const rows = page.items.map((entry) => [
    entry.id,
    formatLocalTime(entry.createdAt),
    translateValue(entry.status),
    entry.incidentId ?? '',
    entry.command,
  ]);
  const empty = options.all
    ? translate('No commands.', '没有命令。')
    : translate('No command is waiting.', '没有待批准的命令。');
  const footer = translate(
    `${rows.length} of ${page.total}. See one with: dod commands show ID`,
    `显示 ${rows.length} 条，共 ${page.total} 条。查看详情：dod commands show ID`,
  );
  printResult(options, page, () =>
    formatTableOrEmptyMessage(translateColumns('ID', 'AT', 'STATUS', 'INCIDENT', 'COMMAND'), rows, empty, [footer]),
  );
}

export async function showNodeCommand(options: ApiCommandOptions, id: string): Promise<void> {
  const entry = await createApiClient(options).get<NodeCommand>(apiPath`/commands/${id}`);
  printResult(options, entry, () => formatNodeCommand(entry));
}

export async function approveNodeCommand(options: DecisionOptions, id: string): Promise<void> {
  const api = createApiClient(options);
  if (process.stdin.isTTY && !options.yes) {
    writeLines(formatNodeCommand(await api.get<NodeCommand>(apiPath`/commands/${id}`)), process.stderr);
    if (!(await askYesNo(translate('Run it on every node? [y/N] ', '在每个节点上执行吗？[y/N] '))))
      throw new Error(translate('Nothing was approved.', '未批准任何内容。'));
  }
  const entry = await api.post<NodeCommand>(apiPath`/commands/${id}/approve`, { reason: options.reason });
  printResult(options, entry, () => formatNodeCommand(entry));
  if (entry.status !== 'ran') process.exitCode = 1;
}

export async function rejectNodeCommand(options: DecisionOptions, id: string): Promise<void> {
  const api = createApiClient(options);
  const entry = await api.post<NodeCommand>(apiPath`/commands/${id}/reject`, { reason: options.reason });
  printResult(options, entry, () => [translate(`Rejected ${entry.id}.`, `已拒绝 ${entry.id}。`)]);
}
