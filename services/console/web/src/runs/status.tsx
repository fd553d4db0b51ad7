import type { ReactNode } from 'react';
import type { Run } from '#api-types';
import { StatusLabel } from '../components/status.tsx';
import { runText } from '../messages/index.ts';

/** The event stream tells of incidents only, so a run that is under way is polled. */
export const RUN_POLL_MS = 2000;

const TONES = {
  running: 'accent',
  waiting: 'warn',
  succeeded: 'good',
  verified: 'good',
  failed: 'bad',
  lapsed: 'neutral',
  undone: 'neutral',
  cancelled: 'neutral',
} as const;

export function RunStatus({ status }: Pick<Run, 'status'>): ReactNode {
  return <StatusLabel tone={TONES[status]}>{runText.status[status]}</StatusLabel>;
}
