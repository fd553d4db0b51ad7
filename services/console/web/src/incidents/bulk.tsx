import type { ReactNode } from 'react';
import type { BulkOutcome } from '#wire';
import { call } from '../api/client.ts';
import { Deed } from '../parts/deed.tsx';
import type { Fields } from '../parts/form.tsx';
import { SilenceFields } from '../silences/fields.tsx';
import { incidents } from '../words/incidents.ts';

interface Props {
  ids: string[];
  /** Is told which incidents were not acted on. */
  onLeft: (ids: string[]) => void;
  /** Is told why. */
  onFailure: (error: Error | undefined) => void;
}

export function BulkDeeds({ ids, onLeft, onFailure }: Props): ReactNode {
  const post = (deed: string) => async (fields: Fields) => {
    const { failed } = await call<BulkOutcome>('POST', `/incidents/${deed}`, { ...fields, ids });
    onLeft(failed.map(({ id }) => id));
    onFailure(failed.length > 0 ? new Error(failed.map(({ id, error }) => `${id}: ${error}`).join('\n')) : undefined);
  };
  return (
    <>
      <Deed label={incidents.ack} icon="check" shortcut="a" act={post('ack')} />
      <Deed
        label={incidents.silence}
        title={incidents.silenceTitle(ids.length > 3 ? incidents.total(String(ids.length)) : ids.join(', '))}
        icon="silences"
        shortcut="s"
        act={post('silence')}
      >
        <p>{incidents.silenceHint}</p>
        <SilenceFields />
      </Deed>
    </>
  );
}
