import { HEARTBEAT_ALERT } from '@dod/alerts';
import type { AlertIngester } from './ingest-alerts.ts';
import { genericSource } from './sources/generic.ts';

/** Sends the heartbeat alert down the same path as a critical alert. No webhook can use its source name. */
export async function sendHeartbeatAlert(ingest: AlertIngester): Promise<void> {
  const alert = { title: HEARTBEAT_ALERT.name, severity: 'critical' };
  await ingest({ ...genericSource, name: HEARTBEAT_ALERT.source }, alert, new URLSearchParams());
}
