// The agent executor: when an approved fix does not help, a model chooses the next change, and a person approves it.
import { joinSentences, Refusal, type Text, text, toStoredReason } from '@dod/runtime';
import { type AgentOutcome, type AgentState, isAgentActive } from '../agent-executor-state.ts';
import type { IncidentEditor } from '../incident-editor.ts';
import type { IncidentSignalOfType } from '../incident-signals.ts';

const OUT_OF_TIME = text('Its time is over, and the fault is not.', '时间已用完，故障仍未消除。');

const isLate = ({ now }: IncidentEditor, { until }: AgentState): boolean => now >= new Date(until);

/** The first approval begins the work, if it carries limits, and each later one adds a step. */
export function onAgentStepApproved(
  editor: IncidentEditor,
  { planId, agent: limits }: IncidentSignalOfType<'approved'>,
): void {
  const { agent } = editor.incident;
  if (isAgentActive(agent)) {
    if (isLate(editor, agent))
      throw new Refusal(
        'conflict',
        text("The agent's time is over, so its step has lapsed.", '修复代理已超时，这一步已失效。'),
      );
    editor.set({ agent: { ...agent, status: 'running', planIds: [...agent.planIds, planId], next: null } });
  } else if (limits) {
    const until = editor.fromNow(limits.timeoutMs).toISOString();
    const begun = { reason: '', planIds: [planId], maxSteps: limits.maxSteps, until, next: null, offersUndo: false };
    editor.set({ agent: { status: 'running', ...begun } });
  }
}

/** Stops an active agent without success, and offers the undo that was held back while it worked. */
export function stopAgent(editor: IncidentEditor, outcome: AgentOutcome, reason: Text, mayUndo = true): void {
  const { agent } = editor.incident;
  if (!isAgentActive(agent)) return;
  editor.endAgent(outcome, reason);
  editor.set({ pending: null });
  editor.settlePlan();
  editor.notify();
  if (mayUndo && agent.offersUndo) editor.request('decision');
}

export function onAgentStepFailed(editor: IncidentEditor, agent: AgentState, offersUndo: boolean): void {
  editor.set({ agent: { ...agent, status: 'choosing', reason: '', reasonZh: '', offersUndo } });
  if (!editor.incident.writeStarted) editor.set({ agent: null });
  else if (agent.planIds.length >= agent.maxSteps)
    stopAgent(
      editor,
      'failed',
      text(
        `The fault remains after ${agent.maxSteps} changes, which is the most allowed.`,
        `已做 ${agent.maxSteps} 次变更，达到上限，故障仍未消除。`,
      ),
    );
  else if (isLate(editor, agent)) onAgentTimeout(editor);
  else editor.requests.add('step');
}

export function onAgentStepChosen(
  editor: IncidentEditor,
  { after, choice }: IncidentSignalOfType<'step_chosen'>,
): void {
  const { agent } = editor.incident;
  if (agent?.status !== 'choosing' || agent.planIds.at(-1) !== after) return;
  if ('outcome' in choice) {
    stopAgent(editor, choice.outcome, choice.reason);
    return;
  }
  editor.set({ agent: { ...agent, status: 'proposing', next: choice.action, ...toStoredReason(choice.reason) } });
  const step = agent.planIds.length + 1;
  editor.addHistory(
    'step_chosen',
    joinSentences(text(`A model chose step ${step}.`, `模型已选出第 ${step} 步变更。`), choice.reason),
  );
  editor.request('decision');
}

export function onAgentTimeout(editor: IncidentEditor): void {
  stopAgent(editor, 'timeout', OUT_OF_TIME);
}
