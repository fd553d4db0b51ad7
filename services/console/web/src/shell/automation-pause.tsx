import { type ReactNode, use } from 'react';
import type { AutomationPauseStatus } from '#api-types';
import { createPostSubmitter } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { CurrentUserContext } from '../api/session.ts';
import { ActionButton } from '../components/action-button.tsx';
import { ReasonField } from '../components/form.tsx';
import { RelativeTime } from '../components/time.tsx';
import { commonLabels } from '../messages/index.ts';

export function AutomationPauseSwitch(): ReactNode {
  const paused = useApiQuery<AutomationPauseStatus>('/pause').data?.paused ?? false;
  const { name } = use(CurrentUserContext);
  const post = createPostSubmitter('/pause', { paused: !paused });
  // The server takes a second pause without an error, but the first one's name and reason stand.
  async function setPause(values: object): Promise<void> {
    const status = (await post(values)) as AutomationPauseStatus;
    if (status.paused && status.by !== name) throw new Error(commonLabels.alreadyPaused(status.by ?? ''));
  }
  return (
    <ActionButton
      minRole={paused ? 'admin' : 'operator'}
      icon={paused ? 'runs' : 'pause'}
      label={paused ? commonLabels.resume : commonLabels.pause}
      action={Object.assign(setPause, { target: post.target })}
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
