import { truncateText } from '@dod/observations';
import { type Language, text } from '@dod/runtime';
import { formatPassageTitle, type Passage } from './document.ts';
import type { RunbookMatch } from './search/match-runbook.ts';

/** The start of a passage, in whole lines where it has them: a command that is cut short is another command. */
export function truncatePassage(passage: string, length: number): string {
  if (passage.length <= length) return passage;
  const start = truncateText(passage, length - 2);
  const end = start.lastIndexOf('\n');
  return end > 0 ? `${start.slice(0, end).trimEnd()}\n…` : `${start}…`;
}

const LONGEST_CITED = 2000;

export function toCitation(match: RunbookMatch): Omit<RunbookMatch, 'kind' | 'space' | 'documentId'> {
  const { title, section, source, url, matchedBy } = match;
  return { title, section, source, url, text: truncatePassage(match.text, LONGEST_CITED), matchedBy };
}

export type CitedPassage = Pick<Passage, 'title' | 'section' | 'source' | 'url' | 'text'>;

const HEADING = text('From the knowledge base:', '知识库中的相关内容：');

/** Passages as the lines of an answer, each under its source. */
export function formatPassages(hits: CitedPassage[], language: Language, length: number): string[] {
  const lines = hits.flatMap((hit, index) => [
    `[${index + 1}] ${formatPassageTitle(hit)} (${hit.url ?? hit.source})`,
    ...truncatePassage(hit.text, length)
      .split(/\n+/)
      .map((line) => `  ${line}`),
  ]);
  return lines.length > 0 ? [HEADING[language], ...lines] : [];
}
