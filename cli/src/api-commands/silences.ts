import type { Silence } from '@dod/console';
import { formatTableOrEmptyMessage, printResult } from '../terminal-output.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatLocalTime } from './local-time.ts';

interface SilenceOptions extends ApiCommandOptions {
  duration?: string;
  until?: string;
  comment?: string;
  all?: boolean;
}

const formatScope = ({ incidentId, matchers }: Silence): string => incidentId ?? matchers.join(' ');

export async function createSilence(options: SilenceOptions, what: string[]): Promise<void> {
  const { until, comment, duration = until ? undefined : '2h' } = options;
  if (what.length === 0) {
    if (options.duration || until || comment)
      throw new Error('Say what to silence: an incident, or matchers such as service=cart.');
    return listSilences(options);
  }
  const scope = /^(?:inc-)?\d+$/i.test(what.join(' ')) ? { incidentId: what[0] } : { matchers: what };
  const api = createApiClient(options);
  const created = await api.post<Silence>('/silences', { ...scope, duration, endsAt: until, comment });
  printResult(options, created, () => [
    `Silenced ${formatScope(created)} until ${formatLocalTime(created.endsAt)}. End it sooner with: dod silence end ${created.id}`,
  ]);
}

export async function listSilences(options: SilenceOptions): Promise<void> {
  const page = await createApiClient(options).getAllPages<Silence>('/silences', { all: String(options.all ?? false) });
  const rows = page.items.map((silence) => [
    silence.id,
    formatLocalTime(silence.endsAt),
    silence.createdBy,
    silence.comment,
    formatScope(silence),
  ]);
  const heading = ['ID', 'ENDS', 'BY', 'COMMENT', 'SILENCES'];
  printResult(options, page, () => formatTableOrEmptyMessage(heading, rows, 'No silences.'));
}

export async function endSilence(options: ApiCommandOptions, id: string): Promise<void> {
  const ended = await createApiClient(options).delete<Silence>(apiPath`/silences/${id}`);
  printResult(options, ended, () => [`Ended the silence of ${formatScope(ended)}.`]);
}
