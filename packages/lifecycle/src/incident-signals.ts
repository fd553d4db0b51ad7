import type { Severity } from '@dod/alerts';
import type { Action } from '@dod/procedures';
import type { Text } from '@dod/runtime';
import type { AgentOutcome } from './agent-executor-state.ts';

/** Everything that can happen to an incident. `actor` is the name of a person; without one, it is dod-agent. */
export type IncidentSignal =
  // From correlate
  // `isUnseen` marks a critical alert unlike any that the incident had. `lastEndedAt` is set for an alert that is back.
  | { type: 'fired'; severity: Severity; reason: Text; isUnseen?: boolean; lastEndedAt?: Date | undefined }
  | { type: 'lowered'; severity: Severity; reason: Text }
  | { type: 'straggler' }
  | { type: 'quiet'; expired: boolean }
  | { type: 'silenced'; until: Date }
  | { type: 'unsilenced' }
  | { type: 'deadline' }
  // From diagnose. `reason` is one line on what was found; `fault` is null when nothing was.
  // `revisable` asks for a model's look, and `byModel` says that a model's finding leads the report.
  | { type: 'diagnosed'; round: number; fault: string | null; reason: Text; revisable?: boolean; byModel?: boolean }
  | { type: 'revised'; byModel: boolean; reason: Text }
  | { type: 'rechecked'; fault: 'gone' | 'remains' | 'unknown' }
  // The agent's answer to the failure of the plan `after`.
  | {
      type: 'step_chosen';
      after: string;
      choice: { reason: Text } & ({ action: Action } | { outcome: Exclude<AgentOutcome, 'success'> });
    }
  // From safety-audit. With `agent`, an approval also sets the agent executor to work, within those limits.
  | { type: 'raised'; severity: Severity; reason: Text }
  | { type: 'linked'; parentId: string }
  | { type: 'released' }
  | { type: 'no_plan'; news: boolean; reason: Text }
  | { type: 'decision_deferred' }
  | { type: 'planned'; planId: string; consent: boolean; reason: Text }
  | { type: 'rescored'; reason: Text }
  | { type: 'plan_delivered'; planId: string; at: Date }
  | { type: 'consent_withheld'; reason: Text }
  | {
      type: 'approved';
      planId: string;
      sop: boolean;
      reason: Text;
      actor?: string;
      agent?: { maxSteps: number; timeoutMs: number };
    }
  | { type: 'rejected'; reason: Text; actor: string }
  | { type: 'plan_lapsed'; reason: Text }
  // From the executor. `write_started` is refused unless the incident is still running that plan.
  | { type: 'write_started'; planId: string }
  | { type: 'fix_applied'; planId: string; clearBy: Date }
  | {
      type: 'run_ended';
      planId: string;
      outcome: 'verified' | 'contained' | 'failed' | 'lapsed' | 'undone';
      offersUndo: boolean;
      reason: Text;
    }
  // From people
  | { type: 'acked'; actor: string; unlessOwned?: boolean }
  | { type: 'assigned'; actor: string; assignee: string }
  | { type: 'snoozed'; actor: string; durationMs: number }
  | { type: 'escalated'; actor: string; reason: Text }
  | { type: 'resolved'; actor: string; reason: Text }
  | { type: 'closed'; actor: string; reason: Text };

export type IncidentSignalOfType<T extends IncidentSignal['type']> = Extract<IncidentSignal, { type: T }>;
