import type { ReactNode } from 'react';
import type { Run } from '#wire';
import { Status } from '../parts/status.tsx';
import { runs } from '../words/runs.ts';

/** The event stream tells of incidents only, so a run that is under way is polled. */
export const FOLLOW_MS = 2000;

const TONES = {
  running: 'accent',
  waiting: 'warn',
  succeeded: 'good',
  verified: 'good',
  failed: 'bad',
  lapsed: 'quiet',
  undone: 'quiet',
  cancelled: 'quiet',
} as const;

export function RunStatus({ status }: Pick<Run, 'status'>): ReactNode {
  return <Status tone={TONES[status]}>{runs.status[status]}</Status>;
}
