// dod runs and dod cancel.
import type { Page, Run } from '@dod/console';
import type { RunReport } from '@dod/procedures';
import { print, table } from '../../terminal.ts';
import { at, connect, type Options } from '../client.ts';
import { localTime } from '../times.ts';

interface ListOptions extends Options {
  status?: string;
  procedure?: string;
  limit?: string;
  after?: string;
  checkpoint?: boolean;
}

function rowOf({ id, procedure, incidentId, status, startedAt, requestedBy, question, reason }: Run): string[] {
  const note = question?.text.split('\n').at(-1) ?? reason ?? '';
  return [id, procedure ?? `plan of ${incidentId}`, status, localTime(startedAt), requestedBy ?? '', note];
}

async function showRun(options: ListOptions, id: string): Promise<void> {
  const api = connect(options);
  if (options.checkpoint) return print({ json: true }, await api.get(at`/runs/${id}/checkpoint`), () => []);
  const run = await api.get<Run>(at`/runs/${id}`);
  if (!run.procedure) return print(options, run, () => table([rowOf(run)]));
  const report = await api.get<RunReport>(at`/runs/${id}/report`);
  const { question } = run;
  const waiting = question ? `\n\n${question.text}\nAnswer with: dod resume ${run.id}` : '';
  print(options, { ...report, question }, () => (report.text + waiting).split('\n'));
}

export async function listRuns(options: ListOptions, id?: string): Promise<void> {
  if (id !== undefined) return showRun(options, id);
  if (options.checkpoint) throw new Error('Name the run: dod runs ID --checkpoint');
  const { status, procedure, limit, after } = options;
  const page = await connect(options).get<Page<Run>>('/runs', { status, procedure, limit, after });
  print(options, page, () => {
    if (page.items.length === 0) return ['No runs. dod run lists the procedures.'];
    const more = page.next ? [`${page.items.length} of ${page.total}. For more, add: --after ${page.next}`] : [];
    return [...table([['ID', 'WHAT', 'STATUS', 'STARTED', 'BY', 'NOTE'], ...page.items.map(rowOf)]), ...more];
  });
}

export async function cancelRun(options: Options, given?: string): Promise<void> {
  const api = connect(options);
  const open = given ? [] : (await api.all<Run>('/runs', { status: 'running,waiting' })).items;
  const ids = given ? [given] : open.flatMap(({ id, procedure }) => (procedure ? id : []));
  const [id] = ids;
  if (id === undefined) throw new Error('No procedure is running or waiting.');
  if (ids.length > 1) throw new Error(`Name the run to cancel: ${ids.join(', ')}.`);
  const run = await api.post<Run>(at`/runs/${id}/cancel`);
  print(options, run, () => [`${run.id} stops at its next safe point. See where it stands with: dod runs ${run.id}`]);
}
