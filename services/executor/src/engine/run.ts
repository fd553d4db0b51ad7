import type { Config } from '@dod/config';
import type { Plan } from '@dod/procedures';
import type { Clock } from '@dod/runtime';
import type { Approval, Run, Store } from '@dod/store';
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
  redact(text: string): string;
  stepsOf(plan: Plan, approval: Approval): Step[];
}

/** A run that this copy has claimed. */
export interface Claim {
  plan: Plan;
  approval: Approval;
  steps: Step[];
  /** Names this claim in the leases. */
  holder: string;
  startedAt: Date;
}

export interface Ending {
  status: Exclude<Run['status'], 'running'>;
  reason: string;
  /** Set when the target is no longer known to be as we left it, so that an undo could overwrite someone's work. */
  withholdsUndo?: boolean;
}

/** Stops a run short of its goal. */
export class Halt extends Error {
  override readonly name = 'Halt';
  readonly ending: Ending;

  constructor(status: Ending['status'], reason: string, withholdsUndo = false) {
    super(reason);
    this.ending = { status, reason, withholdsUndo };
  }
}

/** The pause between two looks at a target, and between two attempts in an outage. */
export const POLL_MS = 1000;
export const ACTOR = 'dod-agent';
