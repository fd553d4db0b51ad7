import type { NodeCommand, Page } from '@dod/console';
import { askYesNo, formatTableOrEmptyMessage, prefixLines, printResult, writeLines } from '../terminal-output.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatLocalTime } from './local-time.ts';

interface DecisionOptions extends ApiCommandOptions {
  reason?: string;
  yes?: boolean;
}

function formatNodeCommand(entry: NodeCommand): string[] {
  const { id, status, cluster, incidentId, command, reason, rating, opinion, alternative, decidedBy, output } = entry;
  return [
    [id, status, cluster, incidentId, decidedBy && `decided by ${decidedBy}`].filter(Boolean).join('  '),
    ...prefixLines('  $ ', command),
    `Audit: ${reason}`,
    ...(rating ? [`Model, which can be misled: ${rating}. ${opinion}`] : []),
    ...(alternative ? [`Alternative: ${alternative}`] : []),
    ...(output ? prefixLines('  │ ', output) : []),
  ];
}

export async function listNodeCommands(options: ApiCommandOptions & { all?: boolean }): Promise<void> {
  const query = { status: options.all ? undefined : 'waiting' };
  const page = await createApiClient(options).get<Page<Omit<NodeCommand, 'output'>>>('/commands', query);
  const rows = page.items.map((entry) => [
    entry.id,
    formatLocalTime(entry.createdAt),
    entry.status,
    entry.incidentId ?? '',
    entry.command,
  ]);
  const empty = options.all ? 'No commands.' : 'No command is waiting.';
  const footer = `${rows.length} of ${page.total}. See one with: dod commands show ID`;
  printResult(options, page, () =>
    formatTableOrEmptyMessage(['ID', 'AT', 'STATUS', 'INCIDENT', 'COMMAND'], rows, empty, [footer]),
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
    if (!(await askYesNo('Run it on every node? [y/N] '))) throw new Error('Nothing was approved.');
  }
  const entry = await api.post<NodeCommand>(apiPath`/commands/${id}/approve`, { reason: options.reason });
  printResult(options, entry, () => formatNodeCommand(entry));
  if (entry.status !== 'ran') process.exitCode = 1;
}

export async function rejectNodeCommand(options: DecisionOptions, id: string): Promise<void> {
  const api = createApiClient(options);
  const entry = await api.post<NodeCommand>(apiPath`/commands/${id}/reject`, { reason: options.reason });
  printResult(options, entry, () => [`Rejected ${entry.id}.`]);
}
