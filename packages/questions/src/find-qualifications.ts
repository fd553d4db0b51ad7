// Finds the wording that changes what a name or a reading means, though each of its words is known.
import type { Token } from './tokenize.ts';

export interface Qualifications {
  /** The names that may be the subject's cause or victim, as in "is it because of cart?" and "does it affect cart?". */
  related: Token[];
  /** It leaves something out, as in "except shop". */
  hasException: boolean;
  /** The words that ask about an earlier time. */
  past: Token[];
}

const NAME = /^(?:name|path)$/;
const BEFORE_RELATED_NAME =
  /(?:^| )(?:because(?: of)?|dueto|caused by|affects?|impacts? on|(?:it|this|that) impacts?|因为|影响(?: 到| 了)?|波及(?: 到| 了)?)(?: the)?$/;
const AFTER_RELATED_NAME =
  /^(?:(?:service|服务) )?(?:(?:is|also|也|会) )?(?:causing|caused(?! by)|cause (?:it|this|that)|the (?:cause|rootcause|culprit|reason)|to blame|affected|impacted|导致|引起|造成|受影响|有关(?! 的))(?: |$)/;
const NEARBY_WORDS = 4;
const EXCEPTION = /^(?:except|excluding|besides|apart|outside|otherthan|除了|以外|之外)$/;
const PAST = /^(?:was|were|thismorning|刚才|刚刚)$/;
const TODAY = /^(?:today|tonight|今天|今晚|今日)$/;

const joinWords = (tokens: Token[]): string => tokens.map(({ text }) => text).join(' ');

/** `tokens` are all of the question's, fillers too. */
export function findQualifications(tokens: Token[]): Qualifications {
  // "The highest today" is a peak, while "how is it today" is about now.
  const asksForPeak = tokens.some(({ type }) => type === 'most' || type === 'least');
  return {
    related: tokens.filter(
      ({ type }, at) =>
        NAME.test(type) &&
        (BEFORE_RELATED_NAME.test(joinWords(tokens.slice(Math.max(0, at - NEARBY_WORDS), at))) ||
          AFTER_RELATED_NAME.test(joinWords(tokens.slice(at + 1, at + 1 + NEARBY_WORDS)))),
    ),
    hasException: tokens.some(({ text }) => EXCEPTION.test(text)),
    past: tokens.filter(({ text }) => PAST.test(text) || (asksForPeak && TODAY.test(text))),
  };
}
