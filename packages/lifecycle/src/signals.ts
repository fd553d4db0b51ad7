import type { Severity } from '@dod/alerts';
import type { Action } from '@dod/procedures';
import { type Text, verbatim } from '@dod/runtime';
import type { AgentOutcome } from './agent-state.ts';

/** A plain string is the same in every language. */
export type TextOrString = Text | string;
export const toText = (reason: TextOrString): Text => (typeof reason === 'string' ? verbatim(reason) : reason);

/** Everything that can happen to an incident. `actor` is the name of a person; without one, it is dod-agent. */
export type Signal<Reason = TextOrString> =
  // From correlate
  | { type: 'fired'; severity: Severity; reason: Reason }
  | { type: 'straggler' }
  | { type: 'quiet'; expired: boolean }
  | { type: 'silenced'; until: Date }
  | { type: 'unsilenced' }
  | { type: 'deadline' }
  // From diagnose. `reason` is one line on what was found; `fault` is null when nothing was.
  // `revisable` asks for a model's look, and `byModel` says that a model's finding leads the report.
  | { type: 'diagnosed'; round: number; fault: string | null; reason: Reason; revisable?: boolean; byModel?: boolean }
  | { type: 'revised'; byModel: boolean; reason: Reason }
  | { type: 'rechecked'; fault: 'gone' | 'remains' | 'unknown' }
  // The agent's answer to the failure of the plan `after`.
  | {
      type: 'step_chosen';
      after: string;
      choice: { reason: Reason } & ({ action: Action } | { outcome: Exclude<AgentOutcome, 'success'> });
    }
  // From safety-audit. With `agent`, an approval also sets the agent executor to work, within those limits.
  | { type: 'raised'; severity: Severity; reason: Reason }
  | { type: 'linked'; parentId: string }
  | { type: 'released' }
  | { type: 'no_plan'; news: boolean; reason: Reason }
  | { type: 'decision_deferred' }
  | { type: 'planned'; planId: string; consent: boolean; reason: Reason }
  | { type: 'plan_delivered'; planId: string; at: Date }
  | { type: 'consent_withheld'; reason: Reason }
  | {
      type: 'approved';
      planId: string;
      sop: boolean;
      reason: Reason;
      actor?: string;
      agent?: { maxSteps: number; timeoutMs: number };
    }
  | { type: 'rejected'; reason: Reason; actor: string }
  | { type: 'plan_lapsed'; reason: Reason }
  // From the executor. `write_started` is refused unless the incident is still running that plan.
  | { type: 'write_started'; planId: string }
  | {
      type: 'run_ended';
      planId: string;
      outcome: 'verified' | 'contained' | 'failed' | 'lapsed' | 'undone';
      offersUndo: boolean;
      reason: Reason;
    }
  // From people
  | { type: 'acked'; actor: string; unlessOwned?: boolean }
  | { type: 'assigned'; actor: string; assignee: string }
  | { type: 'snoozed'; actor: string; durationMs: number }
  | { type: 'escalated'; actor: string; reason: Reason }
  | { type: 'resolved'; actor: string; reason: Reason }
  | { type: 'closed'; actor: string; reason: Reason };

export type SignalOfType<T extends Signal['type']> = Extract<Signal<Text>, { type: T }>;

export function withTextReason(signal: Signal): Signal<Text> {
  const convert = <T extends object>(holder: T): T =>
    'reason' in holder && typeof holder.reason === 'string' ? { ...holder, reason: toText(holder.reason) } : holder;
  return (
    signal.type === 'step_chosen' ? { ...signal, choice: convert(signal.choice) } : convert(signal)
  ) as Signal<Text>;
}
