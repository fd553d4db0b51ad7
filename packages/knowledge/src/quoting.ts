import { startOf } from '@dod/observations';
import type { Match } from './search/match.ts';

/** The start of a passage, in whole lines where it has them: a command that is cut short is another command. */
export function excerptOf(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = startOf(text, length - 2);
  const end = start.lastIndexOf('\n');
  return end > 0 ? `${start.slice(0, end).trimEnd()}\n…` : `${start}…`;
}

const LONGEST_CITED = 2000;

/** A match as a report holds it. */
export const cited = ({
  title,
  section,
  source,
  url,
  text,
  matchedBy,
}: Match): Omit<Match, 'kind' | 'space' | 'documentId'> => ({
  title,
  section,
  source,
  url,
  text: excerptOf(text, LONGEST_CITED),
  matchedBy,
});
