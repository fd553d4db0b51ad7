// What the result of one call means for its step.
import type { Action } from '../actions.ts';
import type { ActionResult } from '../backends.ts';
import { onlyContains } from '../plan.ts';
import type { Conditions, SkillAction } from '../skill/schema.ts';
import { fits } from '../skill/text.ts';
import { MOST_TARGETS, type Values } from './shapes.ts';
import { type Fact, type Failure, type Place, type RunState, stepAt } from './state.ts';
import { wordsOf } from './words/index.ts';

const HOST = /^\w[\w.:%-]{0,252}$/;
const KEPT_OUTPUT = 4000;

/** Hosts become arguments of a script, so nothing else may pass for one. */
export function whyNotTargets(hosts: string[], most = MOST_TARGETS): string | undefined {
  if (hosts.length > most) return `${hosts.length} hosts are more than the ${most} that one run may have`;
  const odd = hosts.find((host) => !HOST.test(host));
  return odd === undefined ? undefined : `${JSON.stringify(odd.slice(0, 60))} is not an address or a host name`;
}

/** The values that match, or that do not, as `KEY=VALUE`. */
function those(match: boolean, conditions: Conditions, values: Values): string[] {
  return Object.entries(conditions)
    .filter(([name, pattern]) => fits(`(?i)${pattern}`, String(values[name] ?? '')) === match)
    .map(([name]) => `${name}=${String(values[name] ?? '')}`);
}

function complaint(
  state: RunState,
  action: SkillAction,
  result: ActionResult,
): string | { pending: string } | undefined {
  const words = wordsOf(state.binding);
  const { values } = result;
  if (result.outcome !== 'ok') return result.errorSummary;
  const said = String(values.ERROR || values.MESSAGE || values.MSG || '');
  const bad = those(true, action.fails_when, values);
  if (bad.length > 0) return words.checkFailed(bad.join(', '), said);
  const awaited = [...those(false, action.poll?.until ?? {}, values), ...those(true, action.poll?.while ?? {}, values)];
  if (awaited.length > 0) return { pending: awaited.join(', ') };
  const unmet = those(false, action.expect, values);
  if (unmet.length > 0) return words.checkFailed(unmet.join(', '), said);
  if (result.backend === 'fake') return undefined;
  const from = state.flow.targets?.from ?? '';
  const lacking = action.produces.find((name) => name !== from && !values[name]);
  if (lacking) return words.notProduced(lacking);
  return action.produces.includes(from) ? whyNotTargets([values[from] ?? []].flat()) : undefined;
}

export function failureOf(place: Place, reason: string, result: ActionResult): Extract<Fact, { phase: 'failed' }> {
  const rawOutput = result.rawOutput.slice(-KEPT_OUTPUT).toWellFormed();
  return { phase: 'failed', place, reason, rawOutput, unanswered: result.outcome === 'unknown' };
}

/** The step's outcome, or what it is still polled for. */
export function judge(state: RunState, place: Place, result: ActionResult): Fact | { pending: string } {
  const action = state.binding.skill.actions[stepAt(state, place)?.run ?? ''];
  if (!action) throw new Error(`There is no step ${place.step}`);
  const found = complaint(state, action, result);
  const marker = place.part === 'steps' ? result.pendingConfirmation : null;
  const asking = marker === null ? undefined : `PENDING_AGENT_CONFIRMATION(${marker})`;

  if (asking && place.ip !== undefined) {
    const advice = /stop[-_]?first\s*[=:]\s*(true|false)/i.exec(asking)?.[1]?.toLowerCase();
    const asks: Failure['asks'] = advice ? { stopFirst: advice === 'true' } : {};
    return { ...failureOf(place, typeof found === 'string' ? found : asking, result), asks };
  }
  if (typeof found === 'string') return failureOf(place, found, result);
  if (found) return asking ? failureOf(place, asking, result) : found;

  const values: Values = {};
  for (const name of [...action.produces, 'LOG_FILE']) {
    const value = result.values[name] ?? (name === state.flow.targets?.from ? [] : undefined);
    if (value !== undefined) values[name] = value;
  }
  return { phase: 'applied', place, values, asks: asking };
}

/** Whether the last step that counts looks at the result, and does not only make a change. */
export function endsWithCheck({ binding, flow }: RunState): boolean {
  const last = [...flow.steps, ...flow.each_target].findLast(({ optional }) => !optional);
  const { kubernetes, poll, expect = {} } = binding.skill.actions[last?.run ?? ''] ?? {};
  const isWatched = kubernetes && !onlyContains({ actions: [kubernetes as unknown as Action] });
  return Boolean(isWatched || poll) || Object.keys(expect).length > 0;
}
