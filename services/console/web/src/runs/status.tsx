import type { ReactNode } from 'react';
import type { Run } from '#api-types';
import { Badge, StatusLabel } from '../components/status-indicators.tsx';
import { runLabels } from '../messages/index.ts';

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

/** A procedure's name with what it was asked to do, since a query and a rollback are not a deployment. */
export function formatRunName({ procedure, intent }: Run): string {
  if (!procedure) return runLabels.ofPlan;
  return intent && intent !== 'run' ? `${procedure} · ${intent}` : procedure;
}

export function RunStatusLabel({ status, rehearsal }: Pick<Run, 'status'> & { rehearsal?: boolean }): ReactNode {
  const tone = rehearsal && TONES[status] === 'good' ? 'neutral' : TONES[status];
  return (
    <>
      <StatusLabel tone={tone}>{runLabels.status[status]}</StatusLabel>{' '}
      {rehearsal && <Badge tone="warn">{runLabels.rehearsal}</Badge>}
    </>
  );
}
