import type { Citations } from '../report.ts';
import type { Language } from './text.ts';

const WORDS = {
  en: { fix: 'Fixed by: ', cause: 'Cause: ', noFix: 'No fix is on record.' },
  'zh-CN': { fix: '解决办法：', cause: '原因：', noFix: '没有记录解决办法。' },
};

/** Which section of which page, and where to find it. */
export const citationOf = ({ title, section, source, url }: NonNullable<Citations['runbook']>): string =>
  `${section ? `${title} › ${section}` : title} (${url ?? source})`;

/** One line for a similar incident. The fix comes first, so that it is the last to be cut. */
export function precedentIn(language: Language, { id, at, cause, fix }: Citations['similar'][number]): string {
  const words = WORDS[language];
  return [`${id} (${at.slice(0, 10)})`, fix ? words.fix + fix : words.noFix, cause && words.cause + cause]
    .filter(Boolean)
    .join(' | ');
}
