import type { ReactNode } from 'react';
import type { Incident } from '#wire';
import { terms } from '../words/terms.ts';
import { Icon } from './icon.tsx';

export type Tone = 'good' | 'warn' | 'bad' | 'accent' | 'quiet';

interface Toned {
  tone?: Tone;
  children: ReactNode;
}

export function Status({ tone = 'quiet', children }: Toned): ReactNode {
  return <span className={`status ${tone}`}>{children}</span>;
}

export function Badge({ tone = 'quiet', children }: Toned): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export const STATE_TONES: Record<Incident['state'], Tone> = {
  NEW: 'accent',
  ANALYZING: 'accent',
  WAITING_CONFIRM: 'warn',
  AUTO_RESOLVING: 'accent',
  EXECUTING_SOP: 'accent',
  DOD_NOTIFIED: 'bad',
  EVENT_CREATED: 'bad',
  FAILED: 'bad',
  RESOLVED: 'good',
  CLOSED: 'quiet',
};

export function State({ state }: Pick<Incident, 'state'>): ReactNode {
  return <Status tone={STATE_TONES[state]}>{terms.state[state]}</Status>;
}

const SEVERITY_TONES = { critical: 'bad', warning: 'warn', info: 'quiet' };

/** Each severity has a shape of its own, so colour is not the only sign. */
export function Severity({ severity }: Pick<Incident, 'severity'>): ReactNode {
  const name = terms.severity[severity];
  return (
    <span className={`severity ${SEVERITY_TONES[severity]}`} role="img" aria-label={name} title={name}>
      <Icon name={severity} />
    </span>
  );
}
