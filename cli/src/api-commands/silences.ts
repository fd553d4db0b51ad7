import type { BulkActionResult, Silence } from '@dod/console';
import { SECOND_MS } from '@dod/runtime';
import { translate } from '../language.ts';
import { formatTableOrEmptyMessage, printResult } from '../terminal-output.ts';
import { translateColumns } from '../value-labels.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatLocalTime, parseLocalTime } from './local-time.ts';

interface SilenceOptions extends ApiCommandOptions {
  duration?: string;
  until?: string;
  comment?: string;
  all?: boolean;
}

const formatScope = ({ incidentId, matchers }: Silence): string => incidentId ?? matchers.join(' ');

const isIncidentId = (word: string): boolean => /^(?:inc-)?\d+$/i.test(word);

async function silenceIncidents(options: SilenceOptions, ids: string[], duration: string | undefined): Promise<void> {
  const body = { ids, duration, comment: options.comment };
  const result = await createApiClient(options).post<BulkActionResult>('/incidents/silence', body);
  const done = result.done.join(', ');
  printResult(options, result, () =>
    done
      ? [
          translate(
            `Silenced ${done}. To see the silences: dod silence list`,
            `已静默 ${done}。查看静默：dod silence list`,
          ),
        ]
      : [],
  );
  const failures = result.failed.map(({ id, error }) =>
    translate(`${id} was not silenced. ${error}`, `${id} 未被静默。${error}`),
  );
  if (failures.length > 0) throw new Error(failures.join('\n'));
}

function formatDurationUntil(time: string): string {
  return `${Math.max(0, Math.ceil((Date.parse(time) - Date.now()) / SECOND_MS))}s`;
}

export async function createSilence(options: SilenceOptions, what: string[]): Promise<void> {
  const { until, comment, duration = until ? undefined : '2h' } = options;
  if (what.length === 0) {
    if (options.duration || until || comment)
      throw new Error(
        translate(
          'Say what to silence: an incident, or matchers such as service=cart.',
          '请说明要静默什么：事件，或 service=cart 这样的匹配条件。',
        ),
      );
    return listSilences(options);
  }
  if (duration && until)
    throw new Error(translate('Give either --for or --until, not both.', '--for 和 --until 只能二选一。'));
  const endsAt = until && parseLocalTime(until);
  const areIncidents = what.every(isIncidentId);
  if (areIncidents && what.length > 1)
    return silenceIncidents(options, what, endsAt ? formatDurationUntil(endsAt) : duration);
  const scope = areIncidents ? { incidentId: what[0] } : { matchers: what };
  const api = createApiClient(options);
  const created = await api.post<Silence>('/silences', { ...scope, duration, endsAt, comment });
  printResult(options, created, () => [
    translate(
      `Silenced ${formatScope(created)} until ${formatLocalTime(created.endsAt)}. End it sooner with: dod silence end ${created.id}`,
      `已静默 ${formatScope(created)}，直到 ${formatLocalTime(created.endsAt)}。如要提前结束：dod silence end ${created.id}`,
    ),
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
  const heading = translateColumns('ID', 'ENDS', 'BY', 'COMMENT', 'SILENCES');
  printResult(options, page, () => formatTableOrEmptyMessage(heading, rows, translate('No silences.', '没有静默。')));
}

export async function endSilence(options: ApiCommandOptions, id: string): Promise<void> {
  const ended = await createApiClient(options).delete<Silence>(apiPath`/silences/${id}`);
  printResult(options, ended, () => [
    translate(`Ended the silence of ${formatScope(ended)}.`, `已结束对 ${formatScope(ended)} 的静默。`),
  ]);
}
