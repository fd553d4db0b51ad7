import type { ReactNode } from 'react';
import type { BulkOutcome } from '#api-types';
import { callApi } from '../api/client.ts';
import { ActionButton } from '../components/action-button.tsx';
import type { FormValues } from '../components/form.tsx';
import { incidentListText } from '../messages/index.ts';
import { SilenceFields } from '../silences/fields.tsx';

interface Props {
  ids: string[];
  /** Called with the incidents on which the action failed. */
  onRemaining: (ids: string[]) => void;
  /** Called with the reasons for those failures. */
  onFailure: (error: Error | undefined) => void;
}

export function BulkActions({ ids, onRemaining: onLeft, onFailure }: Props): ReactNode {
  const post = (action: string) => async (fields: FormValues) => {
    const { failed } = await callApi<BulkOutcome>('POST', `/incidents/${action}`, { ...fields, ids });
    onLeft(failed.map(({ id }) => id));
    onFailure(failed.length > 0 ? new Error(failed.map(({ id, error }) => `${id}: ${error}`).join('\n')) : undefined);
  };
  return (
    <>
      <ActionButton label={incidentListText.ack} icon="check" shortcut="a" action={post('ack')} />
      <ActionButton
        label={incidentListText.silence}
        title={incidentListText.silenceTitle(
          ids.length > 3 ? incidentListText.total(String(ids.length)) : ids.join(', '),
        )}
        icon="silences"
        shortcut="s"
        action={post('silence')}
      >
        <p>{incidentListText.silenceHint}</p>
        <SilenceFields />
      </ActionButton>
    </>
  );
}
