import { Refusal, text } from '@dod/runtime';
import { type Fields, isFields, labelsOf, statusOf, textOf } from '../values.ts';
import type { AlertSource, Batch, Sighting } from './source.ts';

function readAlert(alert: Fields, group: Fields): Sighting | string {
  if (!isFields(alert.labels ?? {})) return 'labels: expected an object';
  const labels = labelsOf(alert.labels);
  const annotations = labelsOf(alert.annotations);
  const unlabelled = Object.keys(labels).length === 0;
  if (unlabelled && !annotations.summary) return 'labels: expected at least one label';
  return {
    labels: unlabelled ? labelsOf({ alertname: annotations.summary }) : labels,
    annotations,
    fingerprint: textOf(alert.fingerprint),
    // A firing group may hold resolved alerts, so only a resolved one speaks for its members.
    status: statusOf(alert.status) ?? (group.status === 'resolved' ? 'resolved' : undefined),
    startsAt: alert.startsAt,
    endsAt: alert.endsAt,
    url: textOf(alert.generatorURL),
  };
}

function open(body: unknown): Batch {
  if (!isFields(body))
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

export const alertmanager: AlertSource = { name: 'alertmanager', open };
