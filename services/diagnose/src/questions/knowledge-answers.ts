// Questions that the knowledge base answers.
import type { Answer } from '@dod/events';
import { formatPassages, formatPassageTitle, type SearchHit, truncatePassage } from '@dod/knowledge';
import * as messages from './messages.ts';
import { buildRuleAnswer, type QuestionTurn } from './question-turn.ts';

export const MOST_PASSAGES = 3;
const LONGEST_PASSAGE = 2000;

/** Enough of a word to find its other forms. */
const STEM_LENGTH = 5;

/** Almost any word finds some built-in passage. One counts if its runbook's title has a term, or it holds most of them. */
export function filterRelevantPassages(hits: SearchHit[], terms: string[]): SearchHit[] {
  const simplify = (words: string): string => words.toLowerCase().replace(/[^a-z\d]/g, '');
  const stems = terms.flatMap((term) => simplify(term).slice(0, STEM_LENGTH) || []);
  return hits.filter((hit) => {
    if (hit.kind !== 'built-in' || stems.length < 2) return true;
    if (stems.some((stem) => simplify(hit.title).includes(stem))) return true;
    const content = simplify(`${formatPassageTitle(hit)} ${hit.text}`);
    return stems.filter((stem) => content.includes(stem)).length > stems.length / 2;
  });
}

/** The passages themselves. `unanswered` is why code gave no other answer, if the question did not ask for documents. */
export function answerWithPassages(turn: QuestionTurn, hits: SearchHit[], unanswered?: Answer): Answer {
  if (hits.length === 0)
    return unanswered ?? buildRuleAnswer(turn, 'unanswered', [messages.NO_KNOWLEDGE_MATCH_MESSAGE]);
  const lines = [...(unanswered ? [unanswered.answer] : []), ...formatPassages(hits, turn.language, LONGEST_PASSAGE)];
  const sources = hits.map(({ source, text }) => ({
    source,
    quote: truncatePassage(text, LONGEST_PASSAGE).replace(/\n?…$/, ''),
  }));
  return buildRuleAnswer(turn, unanswered ? 'partial' : 'completed', lines, { sources });
}
