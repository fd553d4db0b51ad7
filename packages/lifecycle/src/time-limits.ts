import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@dod/runtime';

/** The time limits that are the same for every team. The rest are a team's `timeouts`. */
export const LIFECYCLE_LIMITS = {
  /** For the first answer of a diagnosis. */
  analysis: 30 * SECOND_MS,
  /** For a model to revise that answer, with any time that it waits for its turn. */
  revision: 5 * MINUTE_MS,
  /** An unanswered request to diagnose or decide is sent again. */
  askAgain: 30 * SECOND_MS,
  /** Alerts that keep joining an incident start at most one diagnosis in this time. */
  betweenDiagnoses: 10 * SECOND_MS,
  /** While alerts are quiet and the fault remains, the cluster is read again. */
  recheck: 30 * SECOND_MS,
  /** A fault may outlast its alerts for this long before the signal counts as lost. Stock rules wait 15 minutes to fire. */
  signalLost: 20 * MINUTE_MS,
  acknowledgement: 4 * HOUR_MS,
  /** The longest snooze. That of a critical incident is no longer than an acknowledgement. */
  snooze: DAY_MS,
  usualSnooze: 30 * MINUTE_MS,
  /** An alert that fires within this time of the resolution reopens the incident. */
  reopen: 30 * MINUTE_MS,
  /** Alerts keep arriving after a fix, as rules look back and Alertmanager batches. For this long they do not reopen it. */
  settle: 20 * MINUTE_MS,
  /** An incident flaps when its alerts come back this many times, each within `reopen` of ending. */
  flaps: 3,
  criticalReminder: 30 * MINUTE_MS,
  reminder: DAY_MS,
  close: DAY_MS,
  /** If the consent deadline is handled later than this, the lack of an objection does not count as consent. */
  consentGrace: 10 * SECOND_MS,
  /** A firing notice this soon after its occurrence resolved is a late duplicate. */
  lateDuplicate: 20 * SECOND_MS,
  /** An alert that is not heard of for this long has expired. */
  expiry: DAY_MS,
} as const;
