// Parses a person's note on an incident's real cause and fix.
export interface PostmortemNote {
  actualRootCause?: string;
  actualResolution?: string;
}

const CAUSE = '(?:(?:the|real|actual|root) )*cause|根本原因|真正原因|根因|原因';
const FIX = '(?:the )?(?:fix|resolution|solution)|(?:解决|修复|处理)(?:方法|方案|办法|方式)?';
/** A label opens the text, a line or a clause. After a mere space, only its colon tells it from prose. */
const LABEL = new RegExp(
  `(?:^|(?<=[\\s,.;，。；]))\\*{0,2}(?:(?<cause>${CAUSE})|${FIX})\\*{0,2} ?[:：]\\*{0,2}|` +
    `(?:^|(?<=\\n|[,.;] |[，。；]))(?:(?<because>(?:${CAUSE})(?: was | is |是)|caused by )|(?:${FIX})(?: was | is |是)|(?:fixed|resolved|solved) (?:it )?by )`,
  'gi',
);
const QUESTION = /[?？]\s*$|[吗么呢啥]\s*$/;
const FIX_VERBS =
  /\b(?:restarted|rolled|reverted|scaled|renewed|rotated|raised|increased|deleted|cleared|flushed|killed|redeployed|fixed|kubectl)\b|重启|回滚|扩容|清理|删除|更新|调大/i;
const MIN_WORDS = 4;

/** The parts after `cause:` and `fix:`, when the text opens with one of those. */
export function parseLabelledPostmortemNote(given: string): PostmortemNote | undefined {
  const text = given.trim();
  const labels = [...text.matchAll(LABEL)];
  if (labels[0]?.index !== 0 || QUESTION.test(text)) return undefined;
  const note: PostmortemNote = {};
  for (const [place, label] of labels.entries()) {
    const part = text.slice(label.index + label[0].length, labels[place + 1]?.index).trim();
    const field = (label.groups?.cause ?? label.groups?.because) ? 'actualRootCause' : 'actualResolution';
    if (part) note[field] = [note[field], part.replace(/[,;，；]$/, '')].filter(Boolean).join('\n');
  }
  return Object.keys(note).length > 0 ? note : undefined;
}

/** Parses an unlabelled answer from someone who was asked for the cause. Thanks and questions do not count. */
export function parseFreeformPostmortemNote(given: string): PostmortemNote | undefined {
  const text = given.trim();
  if (QUESTION.test(text)) return undefined;
  if (FIX_VERBS.test(text)) return { actualResolution: text };
  const words = text.match(/\p{Script=Han}{1,2}|[^\s\p{Script=Han}]+/gu) ?? [];
  return words.length < MIN_WORDS || /\b(?:thanks?|later|tomorrow)\b|谢|辛苦|稍后/i.test(text)
    ? undefined
    : { actualRootCause: text };
}
