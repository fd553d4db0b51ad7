import type { ReactNode } from 'react';
import type { AutomationPauseStatus } from '#api-types';
import { createPostSubmitter } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { ActionButton } from '../components/action-button.tsx';
import { ReasonField } from '../components/form.tsx';
import { RelativeTime } from '../components/time.tsx';
import { commonLabels } from '../messages/index.ts';

export function AutomationPauseSwitch(): ReactNode {
  const paused = useApiQuery<AutomationPauseStatus>('/pause').data?.paused ?? false;
  return (
    <ActionButton
      minRole={paused ? 'admin' : 'operator'}
      icon={paused ? 'runs' : 'pause'}
      label={paused ? commonLabels.resume : commonLabels.pause}
      action={createPostSubmitter('/pause', { paused: !paused })}
    >
      <AutomationPauseBanner />
      <p>{paused ? commonLabels.resumeHint : commonLabels.pauseHint}</p>
      <ReasonField />
    </ActionButton>
  );
}

export function AutomationPauseBanner(): ReactNode {
  const { data } = useApiQuery<AutomationPauseStatus>('/pause');
  if (!data?.paused) return null;
  return (
    <p className="banner warn" role="status">
      {commonLabels.paused(data.by ?? '')} {data.reason && <q>{data.reason}</q>}{' '}
      {data.at && <RelativeTime time={data.at} />}
    </p>
  );
}
