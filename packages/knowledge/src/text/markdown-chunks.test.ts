import { expect, it } from '@jest/globals';
import { findMarkdownTitle, splitIntoChunks } from './markdown-chunks.ts';

const chunks = (markdown: string) => [...splitIntoChunks(markdown)];

it('follows headings of both styles, and not the comments in code', () => {
  const code = '````sh\n# not a heading\n```\n\nls\n````';
  expect(chunks(`Top\n===\nIntro\n## A ##\n${code}\n### Deep\nx\n##处理\ny\n## Empty`)).toEqual([
    { headings: ['Top'], text: 'Intro' },
    { headings: ['Top', 'A'], text: code },
    { headings: ['Top', 'A', 'Deep'], text: 'x' },
    { headings: ['Top', '处理'], text: 'y' },
    { headings: ['Top', 'Empty'], text: 'Empty' },
  ]);
  expect(findMarkdownTitle(`${code}\n## Later`)).toBeUndefined();
});

it('keeps a long code block whole, with the words before it', () => {
  const code = `\`\`\`\n${'kubectl get pods\n\n'.repeat(500)}\`\`\``;
  expect(chunks(`Run:\n${code}\nDone.`).map(({ text }) => text)).toEqual([`Run:\n\n${code}`, 'Done.']);
});

it('gives each piece of a long table its header', () => {
  const head = '| Code | Meaning |\n| --- | --- |\n';
  const pieces = chunks(head + '| E1 | Something broke |\n'.repeat(200));
  expect(pieces.length).toBeGreaterThan(2);
  for (const { text } of pieces) expect(text.startsWith(head) && text.endsWith('broke |')).toBe(true);
});

it.each(['word ', '磁盘已满。', '𠀀', 'x'])('loses nothing of one endless line of %s', (unit) => {
  const line = `a${unit.repeat(50_000)}`;
  const texts = chunks(line).map(({ text }) => text);
  expect(texts.every((text) => text.length <= 1500 && text.isWellFormed())).toBe(true);
  expect(texts.join('').replaceAll(' ', '')).toBe(line.replaceAll(' ', ''));
});
