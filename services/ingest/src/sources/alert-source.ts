import type { IncomingHttpHeaders } from 'node:http';
import type { AlertEvent, AlertSourceName, Labels, Severity } from '@dod/alerts';
import type { Config } from '@dod/config';

/** One alert as its sender put it, before limits and redaction. */
export interface RawAlert {
  labels: Labels;
  annotations: Labels;
  /** '' when the labels identify it. */
  fingerprint: string;
  /** Set when the sender chose the fingerprint freely, or it holds a long number. */
  idKind?: AlertEvent['idKind'];
  roundedFingerprint?: string | undefined;
  /** When absent, an end in the past means resolved. */
  status: AlertEvent['status'] | undefined;
  startsAt?: unknown;
  endsAt?: unknown;
  url: string;
  /** The severity of an alert that states none. */
  defaultSeverity?: Severity;
  /** Set when the alert is about the monitoring, and its labels overstate it. */
  highestSeverity?: Severity;
}

export interface RawAlertBatch {
  /** The name of the list in the body, for error messages. Absent when the body is one alert. */
  field?: string;
  entries: unknown[];
  /** Returns the reason when the entry cannot be read. */
  read: (entry: Record<string, unknown>) => RawAlert | string;
  /** How many alerts the sender left out. */
  truncated?: number;
}

/** A sender's own way to prove who it is, in place of a token. */
export interface SignatureVerifier {
  header: string;
  /** Whether a token alone is not enough for this body. */
  isRequired(body: unknown): boolean;
  /** Throws a `Refusal` that says what is wrong. */
  verify(headers: IncomingHttpHeaders, bytes: Buffer, now: Date): void;
}

/** A format of webhook, served at `/webhook/<name>`. */
export interface AlertWebhookSource {
  name: AlertSourceName;
  /** Throws a `Refusal` that names the field when the body as a whole has the wrong shape. */
  open: (body: unknown, query?: URLSearchParams) => RawAlertBatch;
  /** Whether whole numbers that are too long for JavaScript are read as text, and so keep every digit. */
  keepsLongNumbers?: boolean;
  signature?(config: Config): SignatureVerifier | undefined;
}
