// The one place where what a back end printed is redacted and bounded.
import { stripVTControlCharacters } from 'node:util';
import { formatDuration } from '@dod/config';
import { type Redact, startOf } from '@dod/observations';
import type { ActionResult } from '@dod/procedures';
import type { Answer, Call } from './backend.ts';
import { redactorOf, secretsAmong } from './secrets.ts';

const LONGEST_OUTPUT = 16_000;
const LONGEST_VALUE = 2000;
const LONGEST_SUMMARY = 500;
const MOST_VALUES = 200;
const PENDING = /PENDING_AGENT_CONFIRMATION\(([^)\n]{0,500})\)/;

/** An error is mostly at the end, so more of the end is kept. */
function bound(text: string): string {
  if (text.length <= LONGEST_OUTPUT) return text;
  const [start, end] = [startOf(text, LONGEST_OUTPUT / 4), text.slice(-LONGEST_OUTPUT * 0.75).toWellFormed()];
  return `${start}\n[${text.length - start.length - end.length} characters left out]\n${end}`;
}

export function resultOf(call: Call, answer: Answer, timedOut: boolean, redact: Redact): ActionResult {
  const { toolName, outcome, exitCode = null, values = {}, output = '', error = '' } = answer;
  const { IP: hosts, ...others } = values;
  const kept = Object.entries(others).slice(-MOST_VALUES);
  if (hosts) kept.push(['IP', hosts]);
  const hide = redactorOf([...Object.values(call.secrets), ...secretsAmong(values, redact)], redact);
  const clean = (text: string, name: string): string => startOf(hide(text, name), LONGEST_VALUE);
  const raw = hide(stripVTControlCharacters(output));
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
