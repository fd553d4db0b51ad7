// The agent executor: when an approved fix does not help, a model chooses the next change, and a person approves it.
import { joinSentences, Refusal, storeReason, type Text, text } from '@dod/runtime';
import { type AgentOutcome, type AgentWork, isAtWork } from '../agent.ts';
import type { Draft } from '../draft.ts';
import type { SignalOf } from '../signals.ts';

const OUT_OF_TIME = text('Its time is over, and the fault is not.', '时间已用完，故障仍未消除。');

const isLate = ({ now }: Draft, { until }: AgentWork): boolean => now >= new Date(until);

/** The first approval begins the work, if it carries limits, and each later one adds a step. */
export function stepApproved(draft: Draft, { planId, agent: limits }: SignalOf<'approved'>): void {
  const { agent } = draft.incident;
  if (isAtWork(agent)) {
    if (isLate(draft, agent))
      throw new Refusal(
        'conflict',
        text("The agent's time is over, so its step has lapsed.", '修复代理已超时，这一步已失效。'),
      );
    draft.set({ agent: { ...agent, status: 'running', planIds: [...agent.planIds, planId], next: null } });
  } else if (limits) {
    const until = draft.after(limits.timeoutMs).toISOString();
    const begun = { reason: '', planIds: [planId], maxSteps: limits.maxSteps, until, next: null, offersUndo: false };
    draft.set({ agent: { status: 'running', ...begun } });
  }
}

/** Ends the work short of success, if there is any. The undo that was held back for it is offered now. */
export function stopAgent(draft: Draft, outcome: AgentOutcome, reason: Text, mayUndo = true): void {
  const { agent } = draft.incident;
  if (!isAtWork(agent)) return;
  draft.endAgent(outcome, reason);
  draft.set({ pending: null });
  draft.settlePlan();
  draft.tell();
  if (mayUndo && agent.offersUndo) draft.ask('decision');
}

export function stepFailed(draft: Draft, agent: AgentWork, offersUndo: boolean): void {
  draft.set({ agent: { ...agent, status: 'choosing', reason: '', reasonZh: '', offersUndo } });
  if (!draft.incident.writeStarted) draft.set({ agent: null });
  else if (agent.planIds.length >= agent.maxSteps)
    stopAgent(
      draft,
      'failed',
      text(
        `The fault remains after ${agent.maxSteps} changes, which is the most allowed.`,
        `已做 ${agent.maxSteps} 次变更，达到上限，故障仍未消除。`,
      ),
    );
  else if (isLate(draft, agent)) agentOverdue(draft);
  else draft.requests.add('step');
}

export function stepChosen(draft: Draft, { after, choice }: SignalOf<'step_chosen'>): void {
  const { agent } = draft.incident;
  if (agent?.status !== 'choosing' || agent.planIds.at(-1) !== after) return;
  if ('outcome' in choice) {
    stopAgent(draft, choice.outcome, choice.reason);
    return;
  }
  draft.set({ agent: { ...agent, status: 'proposing', next: choice.action, ...storeReason(choice.reason) } });
  const step = agent.planIds.length + 1;
  draft.note(
    'step_chosen',
    joinSentences(text(`A model chose step ${step}.`, `模型已选出第 ${step} 步变更。`), choice.reason),
  );
  draft.ask('decision');
}

export function agentOverdue(draft: Draft): void {
  stopAgent(draft, 'timeout', OUT_OF_TIME);
}
