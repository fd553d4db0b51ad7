// Decides which errors of a running program show a fault, since a healthy program logs errors too.
import { hasSpecificDetail } from '../specific-detail.ts';
import { type ErrorCategory, isOutOfSpace, isPersistentErrorCategory } from './error-categories.ts';
import type { LogErrorGroup } from './log-errors.ts';

/** What is known about an error from outside its own log. */
export interface ErrorCircumstances {
  /** An alert or a caller says that the program is failing. */
  hasComplaint: boolean;
  /** Earlier logs show that it is new, or that it was just as common before. Undefined without any. */
  history?: 'new' | 'steady' | undefined;
}

const MIN_REPEATS = 3;
/** A shorter burst at the end of a healthy log may be a moment's trouble. */
const MIN_BURST = 6;
/** Healthy services also fail a request now and then. */
const NOTABLE_FAILURE_SHARE = 0.05;
const HIGH_FAILURE_SHARE = 0.15;

/** The share of a log that an error must take, if nothing else speaks for it. A healthy program stays below it. */
const TELLING_SHARE: Record<ErrorCategory, number> = {
  storage: 0,
  exhausted: 0.03,
  broken: 0.03,
  bug: 0.1,
  call: 0.2,
  other: 0.3,
  status: Number.POSITIVE_INFINITY,
  expected: Number.POSITIVE_INFINITY,
  harmless: Number.POSITIVE_INFINITY,
};

const TELLING_SHARE_AMID_SUCCESSES = 0.6;

const getFailureShare = ({ requests: { failed, total } }: LogErrorGroup): number =>
  failed >= MIN_REPEATS ? failed / total : 0;

/** Whether requests fail with this error. */
export const causesRequestFailures = (error: LogErrorGroup): boolean =>
  error.answered === '5xx' && getFailureShare(error) >= NOTABLE_FAILURE_SHARE;

const SAYS_IT_FAILED = /\b(?:failed|failure|cannot|could not|unable to)\b|失败|无法/i;
const HALTED = /\balarm set\b|(?:Replica|Slave) SQL for channel .*Error_code/i;

/** A server that can no longer write may say so once, and then wait. */
export const hasHaltedWork = ({ category, text, isUnresolved }: LogErrorGroup): boolean =>
  isUnresolved && ((category === 'storage' && isOutOfSpace(text)) || HALTED.test(text));

export function indicatesFault(error: LogErrorGroup, { hasComplaint, history }: ErrorCircumstances): boolean {
  const { category, count, share, isWarning, answered, requests } = error;
  if (hasComplaint && hasHaltedWork(error)) return true;
  if (count < MIN_REPEATS || !error.isOngoing || category === 'harmless') return false;
  const isNew = history ? history === 'new' : error.isNew;
  const isLasting = isPersistentErrorCategory(category);
  if (causesRequestFailures(error)) {
    if (getFailureShare(error) >= HIGH_FAILURE_SHARE || isNew || hasComplaint) return true;
    if (category === 'bug' && history !== 'steady') return true;
  }
  if (category === 'status' || (error.isRetried && !isLasting && !(isNew && hasComplaint))) return false;
  // Refusals matter when they take the place of the work, as when every valid token is rejected.
  if (category === 'expected' || (answered === '4xx' && !isLasting))
    return hasComplaint ? share >= (isNew ? 0.5 : 0.9) && history !== 'steady' : isNew && share >= 0.9;
  if (history === 'steady' && !isLasting && share < 0.5) return false;
  if (isNew && hasComplaint) return true;
  // Many servers log nothing but warnings when they are well.
  if (isWarning && category === 'other' && !isNew && !hasComplaint && !SAYS_IT_FAILED.test(error.text)) return false;
  if (isNew && !isLasting && count < MIN_BURST) return false;

  // Work that succeeds speaks against a fault, as does a low level. An onset or a complaint speaks for one.
  const isServing = requests.total >= count && requests.failed === 0;
  // A request that a bug ended may never reach the access log.
  const isBug = category === 'bug';
  const isSelfEvident = isLasting || (isServing ? isBug && error.isUnhandled : isBug || error.isUnhandled);
  const least = isSelfEvident
    ? Math.min(TELLING_SHARE[category], TELLING_SHARE.bug)
    : error.isAmidSuccesses
      ? TELLING_SHARE_AMID_SUCCESSES
      : TELLING_SHARE[category];
  const doubt = isWarning ? (isLasting ? 4 : 2) : 1;
  return share >= (least * doubt) / (isNew || hasComplaint ? 2.5 : 1);
}

const WEIGHT: Record<ErrorCategory, number> = {
  storage: 7,
  broken: 6,
  exhausted: 6,
  bug: 5,
  call: 4,
  other: 3,
  expected: 1,
  status: -4,
  harmless: -8,
};

/** How much an error explains. The loudest is often only an effect of a quieter one. */
export const scoreErrorImportance = (error: LogErrorGroup): number =>
  WEIGHT[error.category] +
  2 * Number(error.isNew) +
  2 * Number(causesRequestFailures(error)) +
  Number(hasSpecificDetail(error.line.message)) -
  Number(error.isWarning) +
  error.share;
