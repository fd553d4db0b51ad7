import { fingerprintOf, type Labels } from '@dod/alerts';
import { Refusal, text } from '@dod/runtime';
import { type Fields, firstText, isFields, labelsOf, statusOf, textOf } from '../values.ts';
import type { AlertSource, Batch, Sighting } from './source.ts';

/** Fields beside the title that say what the alert is about, and so become labels. */
const PLACES =
  'service app cluster namespace deployment pod container node host hostname instance job env environment region team'.split(
    ' ',
  );

/** Tags come as an object, or as a list of `name:value` or `name=value`. */
function tagsOf(tags: unknown): Labels {
  if (!Array.isArray(tags)) return labelsOf(tags);
  const pairs = tags.map((tag) => /^([^:=]+)[:=](.+)$/.exec(textOf(tag))?.slice(1) ?? [textOf(tag), 'true']);
  return Object.fromEntries(pairs);
}

function read(alert: Fields): Sighting | string {
  const given = { ...tagsOf(alert.tags), ...tagsOf(alert.labels) };
  const annotations = labelsOf({
    summary: firstText(alert, ['summary', 'title']),
    description: firstText(alert, ['description', 'message', 'text', 'details']),
    runbook_url: firstText(alert, ['runbook_url', 'runbook']),
    ...labelsOf(alert.annotations),
  });
  const alertname =
    given.alertname ||
    firstText(alert, ['alertname', 'alert_name', 'name', 'title']) ||
    firstText(annotations, ['summary', 'description']);
  if (!alertname && Object.keys(given).length === 0) return 'title: expected a title, name, message or labels';

  const places = Object.fromEntries(PLACES.filter((name) => name in alert).map((name) => [name, alert[name]]));
  const identity = labelsOf({ ...places, ...given, alertname });
  const severity = firstText(alert, ['severity', 'level', 'priority']);
  return {
    labels: severity ? { severity, ...identity } : identity,
    annotations,
    // The severity field is left out, because a sender's resolve seldom repeats it.
    fingerprint: firstText(alert, ['fingerprint', 'dedup_key', 'id']) || fingerprintOf(identity),
    status: statusOf(alert.status ?? alert.state),
    startsAt: alert.startsAt ?? alert.starts_at,
    endsAt: alert.endsAt ?? alert.ends_at,
    url: firstText(alert, ['url', 'link', 'generatorURL']),
  };
}

function open(body: unknown): Batch {
  if (Array.isArray(body)) return { field: 'body', entries: body, read };
  if (!isFields(body))
    throw new Refusal('invalid', text('body: expected an alert, or a list of alerts', 'body：应为一条告警或告警列表'));
  if (!('alerts' in body)) return { entries: [body], read };
  if (!Array.isArray(body.alerts)) throw new Refusal('invalid', text('alerts: expected a list', 'alerts：应为列表'));
  return { field: 'alerts', entries: body.alerts, read: (alert) => read({ status: body.status, ...alert }) };
}

export const generic: AlertSource = { name: 'generic', open };
