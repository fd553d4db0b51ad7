import type { Labels, Severity } from '@dod/alerts';
import { type Text, untranslatedText } from '@dod/runtime';
import type { PlanCandidate } from './risk-floors.ts';
import type { RiskInput } from './risk-score.ts';
import type { TunedRiskThreshold } from './threshold-tuning.ts';

/** Everything that `decide` needs, as plain data. */
export interface DecisionInput<Reason = Text> {
  now: Date;
  cluster: string;
  namespace: string | null;
  /** The team that the incident was routed to. Labels may have chosen it, so it can only make things stricter. */
  routedTeam: string | null;
  severity: Severity;
  /** `isInactive` marks one that has ended or is silenced. It counts towards the risk, and pages nobody. */
  alerts: { name: string; labels: Labels; isInactive?: boolean }[];
  finding?: {
    cause: string;
    /** A log line can talk a model into anything, so its proposal always waits for a person. */
    foundBy: 'code' | 'model';
    confidence: number;
    /** How sure it is that the finding's fix will help. When absent, `confidence` stands for it. */
    fixConfidence?: number | undefined;
    outage: boolean;
    affects: unknown[];
    resource: { kind: string; namespace?: string; name: string };
  };
  /** The proposal once it has passed its dry run, or the reason that it did not. */
  plan?: PlanCandidate | { refused: Reason };
  fixes: RiskInput['fixes'];
  recurrence?: RiskInput['recurrence'];
  /** The record of the plan's fix, if it keeps failing. */
  failing?: { failed: number; runs: number };
  tuned?: TunedRiskThreshold[];
  /** The teams that have fallen back to `approve`. */
  fellBack?: (string | null)[];
  /** Why nothing may run unattended just now: the pause switch, an owner, a silence. */
  holds: Reason[];
  /** Unattended changes so far. */
  spent: { onTargetToday: number; lastHour: number };
}

/** The input as it is stored for a replay, with its reasons in English. */
export type StoredDecisionInput = Omit<DecisionInput<string>, 'now'>;

function mapReasons<From, To>(
  { plan, holds, ...rest }: DecisionInput<From>,
  map: (reason: From) => To,
): DecisionInput<To> {
  return { ...rest, holds: holds.map(map), plan: plan && 'refused' in plan ? { refused: map(plan.refused) } : plan };
}

export const toStoredDecisionInput = (input: DecisionInput): StoredDecisionInput => mapReasons(input, ({ en }) => en);

export const fromStoredDecisionInput = (stored: StoredDecisionInput, now: Date): DecisionInput =>
  mapReasons({ ...stored, now }, untranslatedText);
