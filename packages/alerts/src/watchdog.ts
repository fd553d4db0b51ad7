import type { AlertEvent } from './alert-event.ts';
import { getLabelValue } from './labels.ts';
import { extractPromqlFromLink } from './promql-from-link.ts';

const SEVERITY_LABEL = /^(?:severity|level|priority|urgency|alert_level|级别|告警级别)$/i;
const SUBJECT_LABEL = /^(?:instance|host|hostname|node|device|pod|service|app|deployment)$/i;

/** Whether the alert's own labels make it no problem. `?priority=` may have raised its `severity` all the same. */
export function isInformationalAlert({ severity, labels }: AlertEvent): boolean {
  return severity === 'info' || /^(?:none|info)$/i.test(getLabelValue(labels, 'severity'));
}

/** Whether this is Prometheus's always-firing Watchdog, and not a real alert that shares its name. */
export function isWatchdogAlert(alert: AlertEvent): boolean {
  const { name, labels, annotations, url } = alert;
  if (name !== 'Watchdog') return false;
  if (isInformationalAlert(alert) || /^vector\(1\)$/.test(extractPromqlFromLink(url)?.trim() ?? '')) return true;
  if (Object.values(annotations).some((text) => /always (?:be )?firing|entire alerting pipeline/i.test(text)))
    return true;
  return !Object.keys(labels).some((label) => SEVERITY_LABEL.test(label) || SUBJECT_LABEL.test(label));
}
