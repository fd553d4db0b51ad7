import { computeFingerprint, type Labels } from '@dod/alerts';
import { Refusal, text } from '@dod/runtime';
import {
  coerceToLabels,
  coerceToString,
  getFirstNonEmptyField,
  isJsonObject,
  type JsonObject,
  LONG_INTEGER_PATTERN,
  parseAlertStatus,
} from '../json-values.ts';
import type { AlertWebhookSource, RawAlert, RawAlertBatch } from './alert-source.ts';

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

/** An id with a UUID, a hash or a long number in it is taken to be no other sender's. */
const UNIQUE_ID = /[\da-f-]{16}/i;

const round = (value: string): string => (LONG_INTEGER_PATTERN.test(value) ? String(Number(value)) : value);

function identify(alert: JsonObject, labels: Labels): Pick<RawAlert, 'fingerprint' | 'idKind' | 'roundedFingerprint'> {
  const key = getFirstNonEmptyField(alert, ['fingerprint', 'dedup_key']);
  const id = key || getFirstNonEmptyField(alert, ['id']);
  if (id) {
    const idKind = key || UNIQUE_ID.test(id) ? 'unique' : 'local';
    return { fingerprint: id, idKind, roundedFingerprint: round(id) === id ? undefined : round(id) };
  }
  const fingerprint = computeFingerprint(labels);
  if (Object.values(labels).every((value) => round(value) === value)) return { fingerprint };
  const rounded = Object.fromEntries(Object.entries(labels).map(([name, value]) => [name, round(value)]));
  return { fingerprint, idKind: 'unique', roundedFingerprint: computeFingerprint(rounded) };
}

const DESCRIPTION_FIELDS = ['description', 'message', 'text', 'details'];

/** A sender may fill several of these, and each may say what the others do not. */
function joinDescriptions(alert: JsonObject): string {
  const texts = DESCRIPTION_FIELDS.map((name) => getFirstNonEmptyField(alert, [name]));
  return [...new Set(texts.filter(Boolean))].join('\n');
}

/** `defaultSender` is from `?source=`, for senders whose body cannot be changed. */
function readAlert(alert: JsonObject, defaultSender: string): RawAlert | string {
  const given = { ...parseTags(alert.tags), ...parseTags(alert.labels) };
  const annotations = coerceToLabels({
    summary: getFirstNonEmptyField(alert, ['summary', 'title']),
    description: joinDescriptions(alert),
    value: alert.value,
    runbook_url: getFirstNonEmptyField(alert, ['runbook_url', 'runbook']),
    ...coerceToLabels(alert.annotations),
  });
  const status = parseAlertStatus(alert.status ?? alert.state);
  const isResolveById =
    status === 'resolved' && getFirstNonEmptyField(alert, ['fingerprint', 'dedup_key', 'id']) !== '';
  const alertname =
    given.alertname ||
    getFirstNonEmptyField(alert, ['alertname', 'alert_name', 'name', 'title']) ||
    annotations.summary ||
    coerceToLabels(alert.annotations).description ||
    getFirstNonEmptyField(alert, DESCRIPTION_FIELDS) ||
    (isResolveById ? 'Resolved' : '');
  if (!alertname && Object.keys(given).length === 0) return 'title: expected a title, name, message or labels';

  const places = Object.fromEntries(LABEL_FIELDS.filter((name) => name in alert).map((name) => [name, alert[name]]));
  const identity = coerceToLabels({ ...places, ...given, alertname });
  const severity = getFirstNonEmptyField(alert, ['severity', 'level', 'priority']);
  // The severity field is left out, because a sender's resolve seldom repeats it.
  const id = identify(alert, identity);
  const sender =
    !UNIQUE_ID.test(id.fingerprint) && (getFirstNonEmptyField(alert, ['source', 'sender']) || defaultSender);
  return {
    labels: { ...(severity && { severity }), ...(sender && { source: sender }), ...identity },
    annotations,
    ...id,
    status,
    startsAt: alert.startsAt ?? alert.starts_at,
    endsAt: alert.endsAt ?? alert.ends_at,
    url: getFirstNonEmptyField(alert, ['url', 'link', 'generatorURL']),
  };
}

function open(body: unknown, query?: URLSearchParams): RawAlertBatch {
  const sender = query?.get('source') ?? '';
  const read: RawAlertBatch['read'] = (alert) => readAlert(alert, sender);
  if (Array.isArray(body)) return { field: 'body', entries: body, read };
  if (!isJsonObject(body))
    throw new Refusal('invalid', text('body: expected an alert, or a list of alerts', 'body：应为一条告警或告警列表'));
  if (!('alerts' in body)) return { entries: [body], read };
  if (!Array.isArray(body.alerts)) throw new Refusal('invalid', text('alerts: expected a list', 'alerts：应为列表'));
  return { field: 'alerts', entries: body.alerts, read: (alert) => read({ status: body.status, ...alert }) };
}

export const genericSource: AlertWebhookSource = { name: 'generic', open, keepsLongNumbers: true };
