import type { Notice } from './notice.ts';

/** The synthetic alert behind dod-agent's own heartbeat. It opens no incident, and is not stored as an alert. */
export const PULSE = { source: 'dod-agent', name: 'Pulse' } as const;

export function isPulse({ source, name }: Notice): boolean {
  return source === PULSE.source && name === PULSE.name;
}
