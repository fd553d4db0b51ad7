// `dod observations`: the text behind a diagnosis, including what a model read and did not quote.
import type { IncidentDetail, Observation, Page } from '@dod/console';
import { Refusal, text } from '@dod/runtime';
import { type Translated, translate } from '../language.ts';
import { formatTable, prefixLines, printResult } from '../terminal-output.ts';
import { translateColumns } from '../value-labels.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';

const noObservationsMessage = (id: string): Translated =>
  translate(
    `${id} has no observations. Nothing was quoted or called, or they are no longer kept.`,
    `${id} 没有观测记录。诊断未引用或调用任何内容，或记录已不再保留。`,
  );

export async function showObservations(options: ApiCommandOptions, id: string, wanted?: string): Promise<void> {
  const api = createApiClient(options);
  const page = await api.get<Page<Observation>>(apiPath`/incidents/${id}/observations`);
  if (wanted !== undefined) {
    const found = page.items.find(({ source }) => source === wanted);
    if (found) return printResult(options, found, () => prefixLines('', found.text));
    throw new Refusal(
      'not_found',
      text(
        `${id} has no observation ${wanted}. To list them: dod observations ${id}`,
        `${id} 没有名为 ${wanted} 的观测记录。查看列表：dod observations ${id}`,
      ),
    );
  }
  const { diagnosis } = await api.get<IncidentDetail>(apiPath`/incidents/${id}`);
  const calls = diagnosis?.model?.steps.flatMap((step) => step.calls) ?? [];
  const rows = page.items
    .toSorted((one, other) => one.source.localeCompare(other.source, 'en', { numeric: true }))
    .map(({ source, text: held }) => [
      source,
      String(held.split('\n').length),
      calls.find(({ result }) => result === source)?.call ?? '',
    ]);
  printResult(options, page, () =>
    rows.length > 0
      ? formatTable([translateColumns('SOURCE', 'LINES', 'TOOL CALL'), ...rows])
      : [noObservationsMessage(id)],
  );
}
