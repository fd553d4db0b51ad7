// Redacts and truncates the output of every back end.
import { stripVTControlCharacters } from 'node:util';
import { type Redact, startOf } from '@dod/observations';
import type { ActionResult } from '@dod/procedures';
import { formatDuration } from '@dod/runtime';
import { excerptOf } from '../excerpt.ts';
import type { Answer, Call } from './backend.ts';
import { redactorOf, secretsAmong } from './secrets.ts';

const LONGEST_OUTPUT = 16_000;
const LONGEST_VALUE = 2000;
const LONGEST_SUMMARY = 500;
const MOST_VALUES = 200;
const PENDING = /PENDING_AGENT_CONFIRMATION\(([^)\n]{0,500})\)/;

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
    rawOutput: excerptOf(raw, LONGEST_OUTPUT),
    errorSummary: outcome === 'ok' ? '' : startOf(hide(why.trim() || `${call.action} failed`), LONGEST_SUMMARY),
    pendingConfirmation: PENDING.exec(raw)?.[1] ?? null,
  };
}
