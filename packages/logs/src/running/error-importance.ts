// Decides which errors of a running program show a fault, since a healthy program logs errors too.
import { hasSpecificDetail } from '../specific-detail.ts';
import { type ErrorCategory, isOutOfSpace, isPersistentErrorCategory, saysItGaveUp } from './error-categories.ts';
import type { LogErrorGroup } from './log-errors.ts';
import { ERRNO_PATTERN } from './parse-entry.ts';

/** What is known about an error from outside its own log. */
export interface ErrorCircumstances {
  /** An alert or a caller says that the program is failing, in a way that this error could explain. */
  hasComplaint: boolean;
  /** Earlier logs or older pods show that it is new, or that it was just as common before. Undefined without any. */
  history?: 'new' | 'steady' | undefined;
}

const MIN_REPEATS = 3;
/** A shorter burst at the end of a healthy log may be a moment's trouble. */
const MIN_BURST = 6;
/** Healthy services also fail a request now and then. */
const NOTABLE_FAILURE_SHARE = 0.05;
const HIGH_FAILURE_SHARE = 0.15;

/** The share of the work that must fail with an error, if neither an onset nor a complaint speaks for it. */
const TELLING_SHARES = {
  lastingState: 0.03,
  defect: 0.1,
  callWithoutSuccesses: 0.25,
  givenUp: 0.25,
  refusedState: 0.25,
  withoutSuccesses: 0.45,
  amidSuccesses: 0.6,
  refusal: 0.9,
};
/** An onset or a complaint divides the telling share by this. */
const CORROBORATION_FACTOR = 2.5;

const getFailureShare = ({ requests: { failed, total } }: LogErrorGroup): number =>
  failed >= MIN_REPEATS ? failed / total : 0;

/** Whether requests fail with this error. */
export const causesRequestFailures = (error: LogErrorGroup): boolean =>
  error.answered === '5xx' && getFailureShare(error) >= NOTABLE_FAILURE_SHARE;

const SAYS_IT_FAILED = /\b(?:fail(?:ed|ure|ing)|cannot|can't|could not|couldn't|unable to|error(?![="]))\b|失败|无法/i;
const HALTED = /\balarm set\b|(?:Replica|Slave) SQL for channel .*Error_code/i;

/** A server that can no longer write may say so once, and then wait. */
export const hasHaltedWork = ({ category, text, isUnresolved }: LogErrorGroup): boolean =>
  isUnresolved && ((category === 'storage' && isOutOfSpace(text)) || HALTED.test(text));

const servesEveryRequest = ({ count, requests }: LogErrorGroup): boolean =>
  requests.total >= count && requests.failed === 0;

/** Many servers log nothing but warnings when they are well. */
const isMereWarning = ({ category, isWarning, text }: LogErrorGroup): boolean =>
  category === 'notice' ||
  (isWarning && category === 'other' && !SAYS_IT_FAILED.test(text) && !ERRNO_PATTERN.test(text));

/** The less an error says of itself, and the more work succeeds beside it, the more of the work must fail with it. */
function getTellingShare(error: LogErrorGroup, hasComplaint: boolean): number {
  const { category, isUnhandled, isWarning } = error;
  if (category === 'storage') return 0;
  // Words such as "corrupt" are often about what a client sent, if the client is then refused.
  if (category === 'broken' && error.answered === '4xx') return TELLING_SHARES.refusedState;
  if (isPersistentErrorCategory(category)) return TELLING_SHARES.lastingState * (isWarning ? 4 : 1);
  // A request that a bug ended may never reach the access log.
  const isDefect =
    !hasComplaint && servesEveryRequest(error) ? category === 'bug' && isUnhandled : category === 'bug' || isUnhandled;
  const ordinary = category === 'call' ? TELLING_SHARES.callWithoutSuccesses : TELLING_SHARES.withoutSuccesses;
  const share = Math.min(
    error.isAmidSuccesses ? TELLING_SHARES.amidSuccesses : ordinary,
    isDefect ? TELLING_SHARES.defect : 1,
    saysItGaveUp(error.text) ? TELLING_SHARES.givenUp : 1,
  );
  return isWarning ? Math.min(2 * share, TELLING_SHARES.refusal) : share;
}

/** Asks in turn whether the error goes on, whether it does visible harm, whether it has an excuse, and how much fails. */
export function indicatesFault(error: LogErrorGroup, { hasComplaint, history }: ErrorCircumstances): boolean {
  const { category, count, shareOfWork } = error;
  if (hasComplaint && hasHaltedWork(error)) return true;
  if (count < MIN_REPEATS || !error.isOngoing || category === 'harmless') return false;
  const isNew = history ? history === 'new' : error.isNew;
  const isLasting = isPersistentErrorCategory(category);
  const signs = Number(isNew) + Number(hasComplaint);

  if (causesRequestFailures(error)) {
    const isDefect = category === 'bug' && history !== 'steady';
    if (signs > 0 || isDefect || getFailureShare(error) >= HIGH_FAILURE_SHARE) return true;
  }
  if (category === 'status') return false;
  if (isNew && error.hasReplacedWork && !error.isRetried && (count >= MIN_BURST || hasComplaint)) return true;

  // Refusals matter when they are all that is left of the work, as when every valid token is rejected.
  if (category === 'expected' || (error.answered === '4xx' && !isLasting))
    return (
      history !== 'steady' &&
      signs > 0 &&
      (hasComplaint ? shareOfWork : error.share) >= (signs === 2 ? 0.5 : TELLING_SHARES.refusal)
    );
  if (signs === 2) return category !== 'notice' || shareOfWork >= TELLING_SHARES.withoutSuccesses;
  if (signs === 0 && category !== 'storage' && error.isOccasional && servesEveryRequest(error)) return false;
  if (!isLasting) {
    if (error.isRetried || isMereWarning(error) || (history === 'steady' && shareOfWork < 0.5)) return false;
    // A quiet server logs none of its work, so a few errors are all of its log.
    if (!hasComplaint && (isNew ? count < MIN_BURST : error.isOccasional && category !== 'bug')) return false;
  }
  return shareOfWork >= getTellingShare(error, hasComplaint) / (signs > 0 ? CORROBORATION_FACTOR : 1);
}

const WEIGHT: Record<ErrorCategory, number> = {
  storage: 7,
  broken: 6,
  exhausted: 6,
  bug: 5,
  call: 4,
  other: 3,
  expected: 1,
  notice: 0,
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
