import type { Notice } from './alert-event.ts';

/** The synthetic alert behind dod-agent's own heartbeat. It opens no incident, and is not stored as an alert. */
export const HEARTBEAT_ALERT = { source: 'dod-agent', name: 'Pulse' } as const;

export function isPulse({ source, name }: Notice): boolean {
  return source === HEARTBEAT_ALERT.source && name === HEARTBEAT_ALERT.name;
}
