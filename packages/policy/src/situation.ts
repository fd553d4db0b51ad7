import type { Labels, Severity } from '@dod/alerts';
import { type Text, verbatim } from '@dod/runtime';
import type { Candidate } from './floors.ts';
import type { Exposure } from './risk.ts';
import type { Tuned } from './tuning.ts';

/** Everything that a decision rests on, as plain data. */
export interface Situation<Reason = Text> {
  now: Date;
  cluster: string;
  namespace: string | null;
  /** The team that the incident was routed to. Labels may have chosen it, so it can only make things stricter. */
  routedTeam: string | null;
  severity: Severity;
  alerts: { name: string; labels: Labels }[];
  finding?: {
    cause: string;
    /** A log line can talk a model into anything, so its proposal always waits for a person. */
    foundBy: 'code' | 'model';
    confidence: number;
    outage: boolean;
    affects: unknown[];
    resource: { kind: string; namespace?: string; name: string };
  };
  /** The proposal once it has passed its dry run, or the reason that it did not. */
  plan?: Candidate | { refused: Reason };
  fixes: Exposure['fixes'];
  recurrence?: Exposure['recurrence'];
  /** The record of the plan's fix, if it keeps failing. */
  failing?: { failed: number; runs: number };
  tuned?: Tuned[];
  /** The teams that have fallen back to `approve`. */
  fellBack?: (string | null)[];
  /** Why nothing may run unattended just now: the pause switch, an owner, a silence. */
  holds: Reason[];
  /** Unattended changes so far. */
  spent: { onTargetToday: number; lastHour: number };
}

/** A situation as it is kept for a replay, with its reasons in English. */
export type StoredSituation = Omit<Situation<string>, 'now'>;

function mapReasons<From, To>({ plan, holds, ...rest }: Situation<From>, map: (reason: From) => To): Situation<To> {
  return { ...rest, holds: holds.map(map), plan: plan && 'refused' in plan ? { refused: map(plan.refused) } : plan };
}

export const storeSituation = (situation: Situation): StoredSituation => mapReasons(situation, ({ en }) => en);

export const restoreSituation = (stored: StoredSituation, now: Date): Situation =>
  mapReasons({ ...stored, now }, verbatim);
