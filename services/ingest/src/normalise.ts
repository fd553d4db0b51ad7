import {
  fingerprintOf,
  higherSeverity,
  type Labels,
  type Notice,
  outranks,
  type Severity,
  type Source,
} from '@dod/alerts';
import type { Redact } from '@dod/observations';
import { ANNOTATIONS, type Cleared, fitLabels, fitText, LABELS, NAME_CHARACTERS, URL_CHARACTERS } from './limits.ts';
import type { ReadSeverity } from './severities.ts';
import type { Sighting } from './sources/source.ts';
import { timeOf } from './values.ts';

/** What holds for every alert of one request. */
export interface Envelope {
  source: Source;
  /** From `?cluster=`, for alerts with no such label. */
  cluster: string;
  /** From `?priority=`. */
  lowestSeverity: Severity;
  redact: Redact;
  cleared: { values: Cleared; link: string };
  readSeverity: ReadSeverity;
}

const PLAIN_FINGERPRINT = /^[\w.-]{1,128}$/;
const CLUSTER_CHARACTERS = 100;

/** Taken before redaction and limits, so that alerts which differ only in what those remove stay apart. */
function identify({ fingerprint, labels }: Sighting): string {
  if (PLAIN_FINGERPRINT.test(fingerprint)) return fingerprint;
  return fingerprintOf(fingerprint ? { fingerprint } : labels);
}

function severityOf(sighting: Sighting, { readSeverity, lowestSeverity }: Envelope): Severity {
  const { labels, annotations, usualSeverity = 'warning', highestSeverity = 'critical' } = sighting;
  const severity = higherSeverity(readSeverity(labels) ?? readSeverity(annotations) ?? usualSeverity, lowestSeverity);
  return outranks(severity, highestSeverity) ? highestSeverity : severity;
}

function nameOf(labels: Labels, annotations: Labels): string {
  const name = labels.alertname || annotations.summary;
  return (
    name ||
    Object.entries(labels)
      .map(([label, value]) => `${label}=${value}`)
      .sort()
      .join(', ')
  );
}

/** Half an address leads nowhere, so one that is too long is dropped. */
function linkOf(url: string, { redact, cleared }: Envelope): string {
  if (cleared.link === url) return url;
  if (url.length > URL_CHARACTERS || !/^https?:\/\/[^\p{Cc}]+$/iu.test(url)) return '';
  const link = redact(url);
  if (Buffer.byteLength(link) > URL_CHARACTERS) return '';
  if (link === url) cleared.link = url;
  return link;
}

export function normalise(sighting: Sighting, envelope: Envelope, receivedAt: number): Notice {
  const { redact, cleared } = envelope;
  const labels = fitLabels(redact, sighting.labels, LABELS, cleared.values);
  const annotations = fitLabels(redact, sighting.annotations, ANNOTATIONS, cleared.values);
  const endsAt = sighting.status === 'firing' ? null : timeOf(sighting.endsAt, receivedAt);
  const status = sighting.status ?? (endsAt !== null && endsAt <= receivedAt ? 'resolved' : 'firing');
  return {
    source: envelope.source,
    cluster: fitText(redact, labels.cluster ?? envelope.cluster, CLUSTER_CHARACTERS),
    fingerprint: identify(sighting),
    status,
    severity: severityOf(sighting, envelope),
    name: fitText(redact, nameOf(labels, annotations), NAME_CHARACTERS),
    labels,
    annotations,
    startsAt: timeOf(sighting.startsAt, receivedAt),
    endsAt: status === 'resolved' ? endsAt : null,
    url: linkOf(sighting.url, envelope),
    receivedAt,
  };
}
