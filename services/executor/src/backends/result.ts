// The one place where what a back end printed is redacted and bounded.
import { formatDuration } from '@dod/config';
import { type Redact, startOf } from '@dod/observations';
import type { ActionResult } from '@dod/procedures';
import type { Answer, Call } from './backend.ts';

const LONGEST_OUTPUT = 16_000;
const LONGEST_VALUE = 2000;
const LONGEST_SUMMARY = 500;
const MOST_VALUES = 200;
/** A shorter value under a name such as TOKEN is a status, as in `TOKEN=ok`. */
const SHORTEST_PRINTED_SECRET = 8;
const PENDING = /PENDING_AGENT_CONFIRMATION\(([^)\n]{0,500})\)/;

/** As a script's `set -x`, curl's trace or a JSON error would print it. */
function spellingsOf(secret: string): string[] {
  return [
    secret,
    JSON.stringify(secret).slice(1, -1),
    encodeURIComponent(secret.toWellFormed()),
    new URLSearchParams({ s: secret }).toString().slice(2),
    secret.replaceAll("'", String.raw`'\''`),
    Buffer.from(secret).toString('base64'),
  ];
}

/** Also cuts out the secrets whose values are known, wherever they stand. */
export function redactorOf(secrets: string[], redact: Redact): Redact {
  const known = [...new Set(secrets.filter(Boolean).flatMap(spellingsOf))].sort((a, b) => b.length - a.length);
  return (text, name) =>
    redact(
      known.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text),
      name,
    );
}

/** An error is mostly at the end, so more of the end is kept. */
function bound(text: string): string {
  if (text.length <= LONGEST_OUTPUT) return text;
  const [start, end] = [startOf(text, LONGEST_OUTPUT / 4), text.slice(-LONGEST_OUTPUT * 0.75).toWellFormed()];
  return `${start}\n[${text.length - start.length - end.length} characters left out]\n${end}`;
}

export function resultOf(call: Call, answer: Answer, timedOut: boolean, redact: Redact): ActionResult {
  const { toolName, outcome, exitCode = null, values = {}, output = '', error = '' } = answer;
  // The hosts come last, and must not be what a flood of other values pushes out.
  const kept = Object.entries(values).slice(-MOST_VALUES);
  const printed = kept.flatMap(([name, value]) =>
    typeof value === 'string' && value.length >= SHORTEST_PRINTED_SECRET && redact(value, name) !== redact(value)
      ? [value]
      : [],
  );
  const hide = redactorOf([...Object.values(call.secrets), ...printed], redact);
  const clean = (text: string, name: string): string => startOf(hide(text, name), LONGEST_VALUE);
  const raw = hide(output);
  const why = timedOut ? `${call.action} gave no answer within ${formatDuration(call.timeoutMs)}` : error;
  return {
    action: call.action,
    backend: call.backend,
    toolName,
    outcome,
    timedOut,
    exitCode,
    values: Object.fromEntries(
      kept.map(([name, value]) => [
        clean(name, ''),
        Array.isArray(value) ? value.map((item) => clean(item, name)) : clean(value, name),
      ]),
    ),
    rawOutput: bound(raw),
    errorSummary: outcome === 'ok' ? '' : startOf(hide(why.trim() || `${call.action} failed`), LONGEST_SUMMARY),
    pendingConfirmation: PENDING.exec(raw)?.[1] ?? null,
  };
}
