import type { Config } from '@dod/config';
import type { Redact } from '@dod/observations';
import type { Action } from '@dod/procedures';
import type { Clock } from '@dod/runtime';
import type { Approval, Store } from '@dod/store';
import type { Logger, Metrics } from '@dod/telemetry';
import type { Step } from './step.ts';

export interface Engine {
  config: Config;
  store: Store;
  log: Logger;
  metrics: Metrics;
  clock: Clock;
  /** Aborted at shutdown. */
  signal: AbortSignal;
  redact: Redact;
  stepOf(cluster: string, action: Action, at: Date): Step;
}

/** A run that this copy has claimed. */
export interface Hold {
  runId: string;
  incidentId: string | null;
  /** Names this claim in the leases. */
  holder: string;
  startedAt: Date;
}

/** What a run does: a plan's actions, or a procedure's steps. */
export interface Course {
  /** Absent when the run has no incident. */
  approval?: Approval;
  /** The names of the leases that it needs. */
  targets: string[];
  /** True once the run has ended or waits for a person, and has let its targets go. */
  attempt(hold: Hold): Promise<boolean>;
}

/** How changes to a cluster turned out. */
export interface Ending {
  status: 'verified' | 'failed' | 'lapsed' | 'undone' | 'cancelled';
  reason: string;
  /** Set when the target is no longer known to be as we left it, so that an undo could overwrite someone's work. */
  withholdsUndo?: boolean;
}

/** The pause between two looks at a target, and between two attempts in an outage. */
export const POLL_MS = 1000;
export const ACTOR = 'dod-agent';
