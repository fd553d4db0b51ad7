// Questions that the knowledge base answers.
import type { Answer } from '@dod/events';
import { formatPassages, type SearchHit, truncatePassage } from '@dod/knowledge';
import { openPostgresKnowledgeBase } from '@dod/knowledge/postgres';
import { findOwningTeam } from '@dod/teams';
import type { Dependencies } from '../dependencies.ts';
import { buildRuleAnswer, type QuestionTurn } from './question-turn.ts';

const PASSAGES = 3;
const LONGEST_PASSAGE = 2000;

/** It asks what is written down, whatever else it mentions. */
export const asksForKnowledge = ({ question, target }: QuestionTurn): boolean =>
  !target &&
  /\b(?:(?:run|play)books?|docs?|documentation|wiki|how (?:do|to|can|should) (?!\S+ (?:look|doing))\w+)\b|手册|文档|预案|如何\p{L}|怎[么样](?:处理|解决|修复)/iu.test(
    question,
  );

const ABOUT_NOW = /^(?:please )?(?:which|how many|list|show)\b|^(?:列出|显示|哪些)/i;
const GENERAL =
  /^(?:what(?: is|'s| are) an?|explain)\b|\bmeans?\b|^(?:what is )?[\w.-]+\??$|什么是|是什么|什么意思|怎么办/i;

/** Whether a passage may answer a question that did not ask for documents. Built-in ones suit general questions. */
export const isPassageRelevant = (
  { question }: QuestionTurn,
  { kind }: SearchHit,
  unanswered: Answer | undefined,
): boolean => !ABOUT_NOW.test(question) && (kind !== 'built-in' || (!unanswered && GENERAL.test(question)));

/** The knowledge base is this dod-agent's and not a cluster's, so a question across clusters gets none of it. */
export async function findPassages(
  dependencies: Dependencies,
  cluster: string,
  turn: QuestionTurn,
): Promise<SearchHit[]> {
  const { question: query, namespace, federation, isForwarded } = turn;
  if (federation || isForwarded) return [];
  const team = turn.team ?? findOwningTeam(dependencies.config, { cluster, namespace })?.name;
  return openPostgresKnowledgeBase(dependencies).search({ query, team, limit: PASSAGES });
}

/** The passages themselves. `unanswered` is why the cluster gave no answer, if it was asked. */
export function answerWithPassages(turn: QuestionTurn, hits: SearchHit[], unanswered?: Answer): Answer {
  const lines = [...(unanswered ? [unanswered.answer] : []), ...formatPassages(hits, turn.language, LONGEST_PASSAGE)];
  const sources = hits.map(({ source, text }) => ({
    source,
    quote: truncatePassage(text, LONGEST_PASSAGE).replace(/\n?…$/, ''),
  }));
  return buildRuleAnswer(turn, unanswered ? 'partial' : 'completed', lines, { sources });
}
