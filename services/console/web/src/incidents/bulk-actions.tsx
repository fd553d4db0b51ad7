import type { ReactNode } from 'react';
import type { BulkActionResult, ListedIncident, Page } from '#api-types';
import { appendQueryString, callApi, type QueryParams } from '../api/client.ts';
import { ActionButton } from '../components/action-button.tsx';
import type { FormValues } from '../components/form.tsx';
import { ErrorNotice } from '../components/query-boundary.tsx';
import { incidentListLabels } from '../messages/index.ts';
import { SilenceFields } from '../silences/fields.tsx';
import { isOpen } from './state-predicates.ts';

/** The most incidents that the API lists, or acts on, in one request. */
const BATCH_SIZE = 500;

export type BulkAckOrSilenceResult = BulkActionResult & { action: 'ack' | 'silence' };

/** The ids are read before the act, so that it never covers an incident which opened after the person chose. */
export async function fetchOpenIncidentIds(filters: QueryParams): Promise<string[]> {
  const state = filters.state === 'all' ? 'open' : filters.state;
  const ids: string[] = [];
  let after: string | null = null;
  do {
    const page: Page<ListedIncident> = await callApi(
      'GET',
      appendQueryString('/incidents', { ...filters, state, after, limit: BATCH_SIZE }),
    );
    ids.push(...page.items.filter(isOpen).map(({ id }) => id));
    after = page.next;
  } while (after);
  return ids;
}

export function BulkActionSummary({ result: { action, done, failed } }: { result: BulkAckOrSilenceResult }): ReactNode {
  const owners = failed.flatMap(({ owner }) => owner ?? []);
  const errors = failed.flatMap(({ id, error, owner }) => (owner ? [] : `${id}: ${error}`));
  return (
    <>
      <p className={owners.length > 0 ? 'notice warn' : 'notice'} role="status">
        {incidentListLabels.outcome[action](done.length)}
        {owners.length > 0 && ` ${incidentListLabels.skipped(owners.length, [...new Set(owners)].join(', '))}`}
      </p>
      <ErrorNotice error={errors.length > 0 ? new Error(errors.join('\n')) : null} />
    </>
  );
}

export function BulkActions({
  ids,
  onResult,
}: {
  ids: string[];
  onResult: (result: BulkAckOrSilenceResult) => void;
}): ReactNode {
  const post = (action: BulkAckOrSilenceResult['action']) => async (fields: FormValues) => {
    const result: BulkAckOrSilenceResult = { action, done: [], failed: [] };
    for (let start = 0; start < ids.length; start += BATCH_SIZE) {
      const body = { ...fields, ids: ids.slice(start, start + BATCH_SIZE) };
      const { done, failed } = await callApi<BulkActionResult>('POST', `/incidents/${action}`, body);
      result.done.push(...done);
      result.failed.push(...failed);
    }
    onResult(result);
  };
  return (
    <>
      <ActionButton label={incidentListLabels.ack} icon="check" shortcut="a" action={post('ack')} />
      <ActionButton
        label={incidentListLabels.silence}
        title={incidentListLabels.silenceTitle(
          ids.length > 3 ? incidentListLabels.total(String(ids.length)) : ids.join(', '),
        )}
        icon="silences"
        shortcut="s"
        action={post('silence')}
      >
        <p>{incidentListLabels.silenceHint}</p>
        <SilenceFields />
      </ActionButton>
    </>
  );
}
