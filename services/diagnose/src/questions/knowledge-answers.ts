// Questions that the knowledge base answers.
import type { Answer } from '@dod/events';
import { formatPassages, type SearchHit, truncatePassage } from '@dod/knowledge';
import * as messages from './messages.ts';
import { buildRuleAnswer, type QuestionTurn } from './question-turn.ts';

export const MOST_PASSAGES = 3;
const LONGEST_PASSAGE = 2000;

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
