import type { AlertEvent } from './alert-event.ts';
import type { Labels } from './labels.ts';

interface InternalWarning {
  name: string;
  /** Distinguishes it from other warnings with the same name. */
  id: string;
  cluster: string;
  labels: Labels;
  summary: string;
  since: Date;
}

/** A warning of dod-agent's own, which reaches people as any alert does. */
export function createInternalAlert(warning: InternalWarning, status: AlertEvent['status'], now: Date): AlertEvent {
  const { name, id, cluster, labels, summary, since } = warning;
  return {
    source: 'dod-agent',
    cluster,
    fingerprint: `${name}-${id}`,
    name,
    status,
    severity: 'warning',
    labels: { alertname: name, severity: 'warning', ...labels },
    annotations: { summary },
    startsAt: since.getTime(),
    endsAt: status === 'resolved' ? now.getTime() : null,
    url: '',
    receivedAt: now.getTime(),
  };
}
