import { Refusal, text } from '@dod/runtime';
import { coerceToLabels, coerceToString, isJsonObject, type JsonObject, parseAlertStatus } from '../json-values.ts';
import type { AlertWebhookSource, RawAlert, RawAlertBatch } from './alert-source.ts';

function readAlert(alert: JsonObject, group: JsonObject): RawAlert | string {
  if (!isJsonObject(alert.labels ?? {})) return 'labels: expected an object';
  const labels = coerceToLabels(alert.labels);
  const annotations = coerceToLabels(alert.annotations);
  const unlabelled = Object.keys(labels).length === 0;
  if (unlabelled && !annotations.summary) return 'labels: expected at least one label';
  return {
    labels: unlabelled ? coerceToLabels({ alertname: annotations.summary }) : labels,
    annotations,
    fingerprint: coerceToString(alert.fingerprint),
    // A firing group may hold resolved alerts, so only a resolved group's status applies to its members.
    status: parseAlertStatus(alert.status) ?? (group.status === 'resolved' ? 'resolved' : undefined),
    startsAt: alert.startsAt,
    endsAt: alert.endsAt,
    url: coerceToString(alert.generatorURL),
  };
}

function open(body: unknown): RawAlertBatch {
  if (!isJsonObject(body))
    throw new Refusal(
      'invalid',
      text('body: expected an object with a list of alerts', 'body：应为包含告警列表的对象'),
    );
  if (!Array.isArray(body.alerts)) throw new Refusal('invalid', text('alerts: expected a list', 'alerts：应为列表'));
  return {
    field: 'alerts',
    entries: body.alerts,
    read: (alert) => readAlert(alert, body),
    truncated: typeof body.truncatedAlerts === 'number' ? body.truncatedAlerts : 0,
  };
}

export const alertmanagerSource: AlertWebhookSource = { name: 'alertmanager', open };
