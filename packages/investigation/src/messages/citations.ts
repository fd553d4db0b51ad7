import { joinTexts, type Language, text, untranslatedText } from '@dod/runtime';
import type { KnowledgeCitations } from '../types/index.ts';

/** Which section of which page, and where to find it. */
export const formatRunbookCitation = ({
  title,
  section,
  source,
  url,
}: NonNullable<KnowledgeCitations['runbook']>): string =>
  `${section ? `${title} › ${section}` : title} (${url ?? source})`;

/** One line for a similar incident. The fix comes first, so that it is the last to be cut. */
export function formatSimilarIncident(
  language: Language,
  { id, at, cause, fix }: KnowledgeCitations['similar'][number],
): string {
  const outcome = fix
    ? text(`Fixed by: ${fix}`, `解决办法：${fix}`)
    : text('No fix is on record.', '没有记录解决办法。');
  const parts = [
    untranslatedText(`${id} (${at.slice(0, 10)})`),
    outcome,
    !!cause && text(`Cause: ${cause}`, `原因：${cause}`),
  ];
  return joinTexts(parts, untranslatedText(' | '))[language];
}
