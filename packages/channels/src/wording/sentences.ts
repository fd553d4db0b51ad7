// Decisions and refusals are made in English, before anyone knows who will read them. They are translated as they are shown.
import type { Config } from '@dod/config';
import { DEEDS, SENTENCES, TERMS } from './sentences-zh.ts';

const LONGEST_SENTENCE = 300;

const PATTERNS = Object.entries(SENTENCES).map(([english, chinese]) => ({
  pattern: new RegExp(`^${english.replaceAll('.', '\\.').replace(/\{\d\}/g, '(.+?)')}$`),
  chinese,
}));
const GLOSSARIES = new Map([
  ['term', new Map(Object.entries(TERMS))],
  ['deed', new Map(Object.entries(DEEDS))],
]);

function inChinese(sentence: string): string | undefined {
  if (sentence.length > LONGEST_SENTENCE) return undefined;
  const { pattern, chinese } = PATTERNS.find((one) => one.pattern.test(sentence)) ?? {};
  const parts = pattern?.exec(sentence) ?? [];
  return chinese?.replace(/\{(\d)(?::(\w+))?\}/g, (_, place: string, glossary: string) => {
    const part = parts[Number(place)] ?? '';
    return GLOSSARIES.get(glossary)?.get(part) ?? part;
  });
}

/** A sentence that is not known, such as one that quotes the cluster, stays as it is. */
export function sentencesIn(language: Config['language'], text: string): string {
  if (language === 'en') return text;
  return text
    .split(/(?<=\. )/)
    .map((sentence) => inChinese(sentence.trimEnd()) ?? sentence)
    .join('');
}

/** A level of risk, or the status of a plan. */
export function termIn(language: Config['language'], term: string): string {
  return (language === 'zh-CN' && TERMS[term]) || term;
}
