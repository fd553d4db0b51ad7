import type { ReactNode } from 'react';
import type { Incident } from '#api-types';
import { enumLabels } from '../messages/index.ts';
import { Icon } from './icon.tsx';

export type ColorTone = 'good' | 'warn' | 'bad' | 'accent' | 'neutral';

interface ToneProps {
  tone?: ColorTone;
  children: ReactNode;
}

export function StatusLabel({ tone = 'neutral', children }: ToneProps): ReactNode {
  return <span className={`status ${tone}`}>{children}</span>;
}

export function Badge({ tone = 'neutral', children }: ToneProps): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export const INCIDENT_STATE_TONES: Record<Incident['state'], ColorTone> = {
  NEW: 'accent',
  ANALYZING: 'accent',
  WAITING_CONFIRM: 'warn',
  AUTO_RESOLVING: 'accent',
  EXECUTING_SOP: 'accent',
  DOD_NOTIFIED: 'bad',
  EVENT_CREATED: 'bad',
  FAILED: 'bad',
  RESOLVED: 'good',
  CLOSED: 'neutral',
};

export function IncidentStateLabel({ state }: Pick<Incident, 'state'>): ReactNode {
  return <StatusLabel tone={INCIDENT_STATE_TONES[state]}>{enumLabels.state[state]}</StatusLabel>;
}

export const SEVERITY_TONES = { critical: 'bad', warning: 'warn', info: 'neutral' } as const;

/** Each severity has a shape of its own, so colour is not the only sign. */
export function SeverityIcon({ severity }: Pick<Incident, 'severity'>): ReactNode {
  const name = enumLabels.severity[severity];
  return (
    <span className={`severity ${SEVERITY_TONES[severity]}`} role="img" aria-label={name} title={name}>
      <Icon name={severity} />
    </span>
  );
}
