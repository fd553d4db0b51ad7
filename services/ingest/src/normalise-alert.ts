import {
  type AlertEvent,
  type AlertSourceName,
  computeFingerprint,
  higherSeverity,
  isMoreSevere,
  type Labels,
  type Severity,
  toRedactedFingerprint,
} from '@dod/alerts';
import type { Redact } from '@dod/observations';
import {
  ANNOTATION_SIZE_LIMITS,
  LABEL_SIZE_LIMITS,
  MAX_NAME_LENGTH,
  MAX_URL_LENGTH,
  redactAndLimitLabels,
  redactAndTruncate,
} from './alert-size-limits.ts';
import { parseTimestampMs } from './json-values.ts';
import type { SeverityReader } from './severity-reader.ts';
import type { RawAlert } from './sources/alert-source.ts';

/** What holds for every alert of one request. */
export interface AlertRequestContext {
  source: AlertSourceName;
  /** From `?cluster=`, for alerts with no such label. */
  cluster: string;
  /** From `?priority=`. */
  lowestSeverity: Severity;
  redact: Redact;
  readSeverity: SeverityReader;
}

const PLAIN_FINGERPRINT = /^[\w.-]{1,128}$/;
const CLUSTER_CHARACTERS = 100;

/** Taken before redaction and limits, so that alerts which differ only in what those remove stay apart. */
function chooseFingerprint(fingerprint: string, { labels, idKind }: RawAlert, redact: Redact): string {
  if (!PLAIN_FINGERPRINT.test(fingerprint)) return computeFingerprint(fingerprint ? { fingerprint } : labels);
  return idKind && redact(fingerprint) !== fingerprint ? toRedactedFingerprint(fingerprint) : fingerprint;
}

function resolveSeverity(rawAlert: RawAlert, { readSeverity, lowestSeverity }: AlertRequestContext): Severity {
  const { labels, annotations, defaultSeverity = 'warning', highestSeverity = 'critical' } = rawAlert;
  const severity = higherSeverity(readSeverity(labels) ?? readSeverity(annotations) ?? defaultSeverity, lowestSeverity);
  return isMoreSevere(severity, highestSeverity) ? highestSeverity : severity;
}

function chooseName(labels: Labels, annotations: Labels): string {
  const name = labels.alertname || annotations.summary;
  return (
    name ||
    Object.entries(labels)
      .map(([label, value]) => `${label}=${value}`)
      .sort()
      .join(', ')
  );
}

/** A URL that is too long is dropped, because a truncated one would not work. */
function sanitiseUrl(url: string, redact: Redact): string {
  if (url.length > MAX_URL_LENGTH || !/^https?:\/\/[^\p{Cc}]+$/iu.test(url)) return '';
  const link = redact(url);
  return Buffer.byteLength(link) > MAX_URL_LENGTH ? '' : link;
}

export function normaliseAlert(rawAlert: RawAlert, context: AlertRequestContext, receivedAt: number): AlertEvent {
  const { redact } = context;
  const labels = redactAndLimitLabels(redact, rawAlert.labels, LABEL_SIZE_LIMITS);
  const annotations = redactAndLimitLabels(redact, rawAlert.annotations, ANNOTATION_SIZE_LIMITS);
  const endsAt = rawAlert.status === 'firing' ? null : parseTimestampMs(rawAlert.endsAt, receivedAt);
  const status = rawAlert.status ?? (endsAt !== null && endsAt <= receivedAt ? 'resolved' : 'firing');
  const alert: AlertEvent = {
    source: context.source,
    cluster: redactAndTruncate(redact, labels.cluster ?? context.cluster, CLUSTER_CHARACTERS),
    fingerprint: chooseFingerprint(rawAlert.fingerprint, rawAlert, redact),
    status,
    severity: resolveSeverity(rawAlert, context),
    name: redactAndTruncate(redact, chooseName(labels, annotations), MAX_NAME_LENGTH),
    labels,
    annotations,
    startsAt: parseTimestampMs(rawAlert.startsAt, receivedAt),
    endsAt: status === 'resolved' ? endsAt : null,
    url: sanitiseUrl(rawAlert.url, redact),
    receivedAt,
  };
  const { idKind, roundedFingerprint } = rawAlert;
  if (idKind) alert.idKind = idKind;
  if (roundedFingerprint) alert.roundedFingerprint = chooseFingerprint(roundedFingerprint, rawAlert, redact);
  return alert;
}
