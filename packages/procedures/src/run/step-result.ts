// Decides from the result of one call whether its step has succeeded, failed or must be polled again.
import { type Text, text } from '@dod/runtime';
import type { ActionResult } from '../action-backends.ts';
import type { Action } from '../kubernetes-action-schema.ts';
import { parseRollbackMarker } from '../pam-deploy-options.ts';
import { isContainmentOnly } from '../plan.ts';
import type { OutputConditions, SkillAction } from '../skill/schema.ts';
import { matchesWholeRegex } from '../skill/templates.ts';
import { runMessages } from './messages.ts';
import { MAX_TARGET_HOSTS, type RunValues } from './schemas.ts';
import { findProcedureStep, type JournalRecord, type RunState, type StepPosition } from './state.ts';

const HOST = /^\w[\w.:%-]{0,252}$/;
const MAX_OUTPUT_LENGTH = 4000;

/** Hosts become arguments of a script, so each must look like an address or a host name. */
export function validateHosts(hosts: string[], most = MAX_TARGET_HOSTS): Text | undefined {
  if (hosts.length > most)
    return text(
      `${hosts.length} hosts are more than the ${most} that one run may have`,
      `${hosts.length} 台主机超过了单次执行 ${most} 台的上限`,
    );
  const invalid = hosts.find((host) => !HOST.test(host));
  if (invalid === undefined) return undefined;
  const quoted = JSON.stringify(invalid.slice(0, 60));
  return text(`${quoted} is not an address or a host name`, `${quoted} 不是地址或主机名`);
}

/** Lists as `KEY=VALUE` the values that match their condition or, with `match` false, those that do not. */
function filterValues(match: boolean, conditions: OutputConditions, values: RunValues): string[] {
  return Object.entries(conditions)
    .filter(([name, pattern]) => matchesWholeRegex(`(?i)${pattern}`, String(values[name] ?? '')) === match)
    .map(([name]) => `${name}=${String(values[name] ?? '')}`);
}

function findProblem(
  state: RunState,
  action: SkillAction,
  result: ActionResult,
): string | { pending: string } | undefined {
  const { language } = state.binding;
  const { values } = result;
  if (result.outcome !== 'ok') return result.errorSummary;
  const message = String(values.ERROR || values.MESSAGE || values.MSG || '');
  const bad = filterValues(true, action.fails_when, values);
  if (bad.length > 0) return runMessages.checkFailed(bad.join(', '), message)[language];
  const awaited = [
    ...filterValues(false, action.poll?.until ?? {}, values),
    ...filterValues(true, action.poll?.while ?? {}, values),
  ];
  if (awaited.length > 0) return { pending: awaited.join(', ') };
  const unmet = filterValues(false, action.expect, values);
  if (unmet.length > 0) return runMessages.checkFailed(unmet.join(', '), message)[language];
  if (result.backend === 'fake') return undefined;
  const from = state.flow.targets?.from ?? '';
  const missing = action.produces.find((name) => name !== from && !values[name]);
  if (missing) return runMessages.notProduced(missing)[language];
  return action.produces.includes(from) ? validateHosts([values[from] ?? []].flat())?.[language] : undefined;
}

export function buildFailureRecord(
  place: StepPosition,
  reason: string,
  result: ActionResult,
): Extract<JournalRecord, { phase: 'failed' }> {
  const rawOutput = result.rawOutput.slice(-MAX_OUTPUT_LENGTH).toWellFormed();
  return { phase: 'failed', place, reason, rawOutput, unanswered: result.outcome === 'unknown' };
}

/** Returns the step's outcome, or the values that a poll is still waiting on. */
export function evaluateStepResult(
  state: RunState,
  place: StepPosition,
  result: ActionResult,
): JournalRecord | { pending: string } {
  const action = state.binding.skill.actions[findProcedureStep(state, place)?.run ?? ''];
  if (!action) throw new Error(`There is no step ${place.step}`);
  const found = findProblem(state, action, result);
  const marker = place.part === 'steps' ? result.pendingConfirmation : null;
  const asking = marker === null ? undefined : `PENDING_AGENT_CONFIRMATION(${marker})`;

  if (asking && place.ip !== undefined) {
    return {
      ...buildFailureRecord(place, typeof found === 'string' ? found : asking, result),
      asks: parseRollbackMarker(asking),
    };
  }
  if (typeof found === 'string') return buildFailureRecord(place, found, result);
  if (found) return asking ? buildFailureRecord(place, asking, result) : found;

  const values: RunValues = {};
  for (const name of [...action.produces, 'LOG_FILE']) {
    const value = result.values[name] ?? (name === state.flow.targets?.from ? [] : undefined);
    if (value !== undefined) values[name] = value;
  }
  return { phase: 'applied', place, values, asks: asking };
}

/** Whether the last required step checks a result, and does not only make a change. */
export function endsWithCheck({ binding, flow }: RunState): boolean {
  const last = [...flow.steps, ...flow.each_target].findLast(({ optional }) => !optional);
  const { kubernetes, poll, expect = {} } = binding.skill.actions[last?.run ?? ''] ?? {};
  const isWatched = kubernetes && !isContainmentOnly({ actions: [kubernetes as unknown as Action] });
  return Boolean(isWatched || poll) || Object.keys(expect).length > 0;
}
