// The logs of Ready containers, and what came before them.
import type { ContainerLog, Pod } from '@dod/cluster';

export interface ReadyContainerLog {
  pod: Pod;
  container: string;
  log: ContainerLog;
}

/** A search of a log store, for the lines of one workload's container, from pods that are gone too. */
export interface StoredLogRequest {
  namespace: string;
  /** What the names of its pods begin with, and a regular expression for those names. */
  podPrefix: string;
  podPattern: string;
  container: string | undefined;
  start: Date;
  end: Date;
  /** Only the lines that hold these words. */
  phrase?: string | undefined;
}

/** Gives the newest lines, oldest first, redacted. `isCut` says that there were more. Undefined if it never has any. */
export type StoredLogSearcher = (
  request: StoredLogRequest,
  signal: AbortSignal,
) => Promise<{ lines: string[]; times: number[]; isCut: boolean } | undefined>;

/** What a log store shows of a workload's main error. */
export interface ErrorHistory {
  /** The error that it is about. */
  words: string[];
  /** When its present run of occurrences began, in milliseconds, or how far back that could be followed. */
  since: number;
  /** Whether the lines before that, or before the latest rollout, are free of it. Undefined if there are none. */
  verdict: 'new' | 'steady' | undefined;
}
