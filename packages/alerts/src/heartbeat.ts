import type { AlertEvent } from './alert-event.ts';

/** The synthetic alert behind dod-agent's own heartbeat. It opens no incident, and is not stored as an alert. */
export const HEARTBEAT_ALERT = { source: 'dod-agent', name: 'Pulse' } as const;

export function isHeartbeatAlert({ source, name }: AlertEvent): boolean {
  return source === HEARTBEAT_ALERT.source && name === HEARTBEAT_ALERT.name;
}
