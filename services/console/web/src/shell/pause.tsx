import type { ReactNode } from 'react';
import type { Pause } from '#wire';
import { call } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { useRole } from '../api/session.ts';
import { Deed } from '../parts/deed.tsx';
import { ReasonField } from '../parts/form.tsx';
import { Ago } from '../parts/time.tsx';
import { shell } from '../words/shell.ts';

export function PauseSwitch(): ReactNode {
  const paused = useApi<Pause>('/pause').data?.paused ?? false;
  if (!useRole(paused ? 'admin' : 'operator')) return null;
  return (
    // The key closes an open dialog when someone else moves the switch, which would turn it into its opposite.
    <Deed
      key={String(paused)}
      icon={paused ? 'runs' : 'pause'}
      label={paused ? shell.resume : shell.pause}
      act={({ reason }) => call('POST', '/pause', { paused: !paused, reason })}
    >
      <p>{paused ? shell.resumeHint : shell.pauseHint}</p>
      <ReasonField />
    </Deed>
  );
}

export function PauseBanner(): ReactNode {
  const { data } = useApi<Pause>('/pause');
  if (!data?.paused) return null;
  return (
    <p className="banner warn" role="status">
      {shell.paused(data.by ?? '')} {data.reason && <q>{data.reason}</q>} {data.at && <Ago time={data.at} />}
    </p>
  );
}
