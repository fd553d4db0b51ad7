import type { Action } from '@dod/procedures';
import type { Text } from '@dod/runtime';
import type { Approval } from '@dod/store';
import type { Dependencies } from '../dependencies.ts';
import type { ActionStep } from './action-step.ts';

export interface EngineContext extends Dependencies {
  /** Aborted at shutdown. */
  signal: AbortSignal;
  createStep(cluster: string, action: Action, at: Date): ActionStep;
}

/** A run that this replica has claimed. */
export interface RunLease {
  runId: string;
  incidentId: string | null;
  /** Identifies this claim in the table of leases. */
  holder: string;
  startedAt: Date;
}

/** How a run is carried out: as a plan's actions, or as a procedure's steps. */
export interface RunStrategy {
  /** Absent when the run has no incident. */
  approval?: Approval;
  /** The names of the leases that it needs. */
  targets: string[];
  /** Resolves to true once the run has ended or waits for a person, and has released its leases. */
  attempt(lease: RunLease): Promise<boolean>;
}

/** How changes to a cluster turned out. */
export interface RunResult {
  status: 'verified' | 'failed' | 'lapsed' | 'undone' | 'cancelled';
  reason: Text;
  /** Set when the target is no longer known to be as we left it, so that an undo could overwrite someone's work. */
  withholdsUndo?: boolean;
}

/** The pause between two health checks, and between two attempts during an outage. */
export const HEALTH_POLL_INTERVAL_MS = 1000;
export const AUDIT_ACTOR = 'dod-agent';
