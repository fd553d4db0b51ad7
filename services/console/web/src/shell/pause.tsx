import type { ReactNode } from 'react';
import type { AutomationPauseStatus } from '#api-types';
import { createPostSubmitter } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { ActionButton } from '../components/action-button.tsx';
import { ReasonField } from '../components/form.tsx';
import { RelativeTime } from '../components/time.tsx';
import { commonText } from '../messages/index.ts';

export function PauseSwitch(): ReactNode {
  const paused = useApiQuery<AutomationPauseStatus>('/pause').data?.paused ?? false;
  return (
    <ActionButton
      minRole={paused ? 'admin' : 'operator'}
      icon={paused ? 'runs' : 'pause'}
      label={paused ? commonText.resume : commonText.pause}
      action={createPostSubmitter('/pause', { paused: !paused })}
    >
      <PauseBanner />
      <p>{paused ? commonText.resumeHint : commonText.pauseHint}</p>
      <ReasonField />
    </ActionButton>
  );
}

export function PauseBanner(): ReactNode {
  const { data } = useApiQuery<AutomationPauseStatus>('/pause');
  if (!data?.paused) return null;
  return (
    <p className="banner warn" role="status">
      {commonText.paused(data.by ?? '')} {data.reason && <q>{data.reason}</q>}{' '}
      {data.at && <RelativeTime time={data.at} />}
    </p>
  );
}
