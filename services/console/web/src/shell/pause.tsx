import type { ReactNode } from 'react';
import type { Pause } from '#api-types';
import { callApi } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { useHasRole } from '../api/session.ts';
import { ActionButton } from '../components/action-button.tsx';
import { ReasonField } from '../components/form.tsx';
import { RelativeTime } from '../components/time.tsx';
import { commonText } from '../messages/common.ts';

export function PauseSwitch(): ReactNode {
  const paused = useApiQuery<Pause>('/pause').data?.paused ?? false;
  if (!useHasRole(paused ? 'admin' : 'operator')) return null;
  return (
    // The key closes an open dialog when someone else moves the switch, which would turn it into its opposite.
    <ActionButton
      key={String(paused)}
      icon={paused ? 'runs' : 'pause'}
      label={paused ? commonText.resume : commonText.pause}
      action={({ reason }) => callApi('POST', '/pause', { paused: !paused, reason })}
    >
      <p>{paused ? commonText.resumeHint : commonText.pauseHint}</p>
      <ReasonField />
    </ActionButton>
  );
}

export function PauseBanner(): ReactNode {
  const { data } = useApiQuery<Pause>('/pause');
  if (!data?.paused) return null;
  return (
    <p className="banner warn" role="status">
      {commonText.paused(data.by ?? '')} {data.reason && <q>{data.reason}</q>}{' '}
      {data.at && <RelativeTime time={data.at} />}
    </p>
  );
}
