import { computeFingerprint, type Labels } from '@dod/alerts';
import { Refusal, text } from '@dod/runtime';
import {
  coerceToLabels,
  coerceToString,
  getFirstField,
  isJsonObject,
  type JsonObject,
  parseAlertStatus,
} from '../json-values.ts';
import type { AlertBatch, AlertSource, RawAlert } from './source.ts';

/** Fields beside the title that say what the alert is about, and so become labels. */
const LABEL_FIELDS =
  'service app cluster namespace deployment pod container node host hostname instance job env environment region team'.split(
    ' ',
  );

/** Tags come as an object, or as a list of `name:value` or `name=value`. */
function parseTags(tags: unknown): Labels {
  if (!Array.isArray(tags)) return coerceToLabels(tags);
  const pairs = tags.map(
    (tag) => /^([^:=]+)[:=](.+)$/.exec(coerceToString(tag))?.slice(1) ?? [coerceToString(tag), 'true'],
  );
  return Object.fromEntries(pairs);
}

function read(alert: JsonObject): RawAlert | string {
  const given = { ...parseTags(alert.tags), ...parseTags(alert.labels) };
  const annotations = coerceToLabels({
    summary: getFirstField(alert, ['summary', 'title']),
    description: getFirstField(alert, ['description', 'message', 'text', 'details']),
    runbook_url: getFirstField(alert, ['runbook_url', 'runbook']),
    ...coerceToLabels(alert.annotations),
  });
  const alertname =
    given.alertname ||
    getFirstField(alert, ['alertname', 'alert_name', 'name', 'title']) ||
    getFirstField(annotations, ['summary', 'description']);
  if (!alertname && Object.keys(given).length === 0) return 'title: expected a title, name, message or labels';

  const places = Object.fromEntries(LABEL_FIELDS.filter((name) => name in alert).map((name) => [name, alert[name]]));
  const identity = coerceToLabels({ ...places, ...given, alertname });
  const severity = getFirstField(alert, ['severity', 'level', 'priority']);
  return {
    labels: severity ? { severity, ...identity } : identity,
    annotations,
    // The severity field is left out, because a sender's resolve seldom repeats it.
    fingerprint: getFirstField(alert, ['fingerprint', 'dedup_key', 'id']) || computeFingerprint(identity),
    status: parseAlertStatus(alert.status ?? alert.state),
    startsAt: alert.startsAt ?? alert.starts_at,
    endsAt: alert.endsAt ?? alert.ends_at,
    url: getFirstField(alert, ['url', 'link', 'generatorURL']),
  };
}

function open(body: unknown): AlertBatch {
  if (Array.isArray(body)) return { field: 'body', entries: body, read };
  if (!isJsonObject(body))
    throw new Refusal('invalid', text('body: expected an alert, or a list of alerts', 'body：应为一条告警或告警列表'));
  if (!('alerts' in body)) return { entries: [body], read };
  if (!Array.isArray(body.alerts)) throw new Refusal('invalid', text('alerts: expected a list', 'alerts：应为列表'));
  return { field: 'alerts', entries: body.alerts, read: (alert) => read({ status: body.status, ...alert }) };
}

export const genericSource: AlertSource = { name: 'generic', open };
