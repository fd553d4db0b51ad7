import { HEARTBEAT_ALERT } from '@dod/alerts';
import type { IngestAlerts } from './ingest-alerts.ts';
import { genericSource } from './sources/generic.ts';

/** Sends the synthetic alert along the way of a critical one. No sender can claim its source. */
export async function sendHeartbeatAlert(ingest: IngestAlerts): Promise<void> {
  const alert = { title: HEARTBEAT_ALERT.name, severity: 'critical' };
  await ingest({ ...genericSource, name: HEARTBEAT_ALERT.source }, alert, new URLSearchParams());
}
