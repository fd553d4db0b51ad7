import type { NodeCommand, Page } from '@dod/console';
import { behind, confirm, print, table, write } from '../terminal.ts';
import { at, connect, type Options } from './client.ts';
import { localTime } from './times.ts';

interface DecisionOptions extends Options {
  reason?: string;
  yes?: boolean;
}

function describe(one: NodeCommand): string[] {
  const { id, status, cluster, incidentId, command, reason, rating, opinion, alternative, decidedBy, output } = one;
  return [
    [id, status, cluster, incidentId, decidedBy && `decided by ${decidedBy}`].filter(Boolean).join('  '),
    ...behind('  $ ', command),
    `Audit: ${reason}`,
    ...(rating ? [`Model, which can be misled: ${rating}. ${opinion}`] : []),
    ...(alternative ? [`Alternative: ${alternative}`] : []),
    ...(output ? behind('  │ ', output) : []),
  ];
}

export async function listCommands(options: Options & { all?: boolean }): Promise<void> {
  const query = { status: options.all ? undefined : 'waiting' };
  const page = await connect(options).get<Page<Omit<NodeCommand, 'output'>>>('/commands', query);
  const rows = page.items.map((one) => [
    one.id,
    localTime(one.createdAt),
    one.status,
    one.incidentId ?? '',
    one.command,
  ]);
  print(options, page, () =>
    rows.length > 0
      ? [
          ...table([['ID', 'AT', 'STATUS', 'INCIDENT', 'COMMAND'], ...rows]),
          `${rows.length} of ${page.total}. See one with: dod commands show ID`,
        ]
      : [options.all ? 'No commands.' : 'No command is waiting.'],
  );
}

export async function showCommand(options: Options, id: string): Promise<void> {
  const one = await connect(options).get<NodeCommand>(at`/commands/${id}`);
  print(options, one, () => describe(one));
}

export async function approveCommand(options: DecisionOptions, id: string): Promise<void> {
  const api = connect(options);
  if (process.stdin.isTTY && !options.yes) {
    write(describe(await api.get<NodeCommand>(at`/commands/${id}`)), process.stderr);
    if (!(await confirm('Run it on every node? [y/N] '))) throw new Error('Nothing was approved.');
  }
  const one = await api.post<NodeCommand>(at`/commands/${id}/approve`, { reason: options.reason });
  print(options, one, () => describe(one));
  if (one.status !== 'ran') process.exitCode = 1;
}

export async function rejectCommand(options: DecisionOptions, id: string): Promise<void> {
  const one = await connect(options).post<NodeCommand>(at`/commands/${id}/reject`, { reason: options.reason });
  print(options, one, () => [`Rejected ${one.id}.`]);
}
