// Redacts and truncates the output of every back end.
import { stripVTControlCharacters } from 'node:util';
import { type Redact, truncateText } from '@dod/observations';
import type { ActionResult } from '@dod/procedures';
import { formatDuration } from '@dod/runtime';
import { truncateMiddle } from '../truncate.ts';
import type { BackendCall, BackendOutput } from './backend.ts';
import { findSecretValues, withKnownSecrets } from './redact-known-secrets.ts';

const MAX_OUTPUT_LENGTH = 16_000;
const MAX_VALUE_LENGTH = 2000;
const MAX_SUMMARY_LENGTH = 500;
const MAX_VALUES = 200;
const PENDING = /PENDING_AGENT_CONFIRMATION\(([^)\n]{0,500})\)/;

export function buildActionResult(
  call: BackendCall,
  answer: BackendOutput,
  timedOut: boolean,
  redact: Redact,
): ActionResult {
  const { toolName, outcome, exitCode = null, values = {}, output = '', error = '' } = answer;
  const { IP: hosts, ...others } = values;
  const kept = Object.entries(others).slice(-MAX_VALUES);
  if (hosts) kept.push(['IP', hosts]);
  const hide = withKnownSecrets([...Object.values(call.secrets), ...findSecretValues(values, redact)], redact);
  const clean = (text: string, name: string): string => truncateText(hide(text, name), MAX_VALUE_LENGTH);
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
    rawOutput: truncateMiddle(raw, MAX_OUTPUT_LENGTH),
    errorSummary: outcome === 'ok' ? '' : truncateText(hide(why.trim() || `${call.action} failed`), MAX_SUMMARY_LENGTH),
    pendingConfirmation: PENDING.exec(raw)?.[1] ?? null,
  };
}
