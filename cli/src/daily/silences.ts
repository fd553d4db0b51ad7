import type { Silence } from '@dod/console';
import { print, table } from '../terminal.ts';
import { at, connect, type Options } from './client.ts';
import { localTime } from './times.ts';

interface SilenceOptions extends Options {
  duration?: string;
  until?: string;
  comment?: string;
  all?: boolean;
}

const covered = ({ incidentId, matchers }: Silence): string => incidentId ?? matchers.join(' ');

export async function silence(options: SilenceOptions, what: string[]): Promise<void> {
  const { until, comment, duration = until ? undefined : '2h' } = options;
  if (what.length === 0) {
    if (options.duration || until || comment)
      throw new Error('Say what to silence: an incident, or matchers such as service=cart.');
    return listSilences(options);
  }
  const scope = /^(?:inc-)?\d+$/i.test(what.join(' ')) ? { incidentId: what[0] } : { matchers: what };
  const api = connect(options);
  const made = await api.post<Silence>('/silences', { ...scope, duration, endsAt: until, comment });
  print(options, made, () => [
    `Silenced ${covered(made)} until ${localTime(made.endsAt)}. End it sooner with: dod silence end ${made.id}`,
  ]);
}

export async function listSilences(options: SilenceOptions): Promise<void> {
  const api = connect(options);
  const page = await api.all<Silence>('/silences', { all: String(options.all ?? false) });
  const rows = page.items.map((one) => [one.id, localTime(one.endsAt), one.createdBy, one.comment, covered(one)]);
  print(options, page, () =>
    rows.length > 0 ? table([['ID', 'ENDS', 'BY', 'COMMENT', 'SILENCES'], ...rows]) : ['No silences.'],
  );
}

export async function endSilence(options: Options, id: string): Promise<void> {
  const api = connect(options);
  const ended = await api.delete<Silence>(at`/silences/${id}`);
  print(options, ended, () => [`Ended the silence of ${covered(ended)}.`]);
}
