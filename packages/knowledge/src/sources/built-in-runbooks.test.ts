import { readFileSync } from 'node:fs';
import { parseConfig } from '@dod/config';
import { expect, it } from '@jest/globals';
import { openLocalKnowledgeBase } from '../in-memory-index.ts';

const page = readFileSync(new URL('../../../../docs/reference/causes.md', import.meta.url), 'utf8');
const table = page.slice(0, page.indexOf('## No known cause'));
const inFirstColumn = (table.match(/^\| `.*?\|/gm) ?? []).flatMap((cell) => cell.match(/[a-z][a-z-]+/g) ?? []);
const ofMetrics = table.slice(table.indexOf('Something that is being used up'));
const causes = new Set([...inFirstColumn, ...(ofMetrics.match(/(?<=`)[a-z-]+(?=`)/g) ?? [])]);

it.each(['en', 'zh-CN'])('has a section in %s for every cause', async (language) => {
  const { runbookFor } = openLocalKnowledgeBase(parseConfig(`language: ${language}`), (text) => text);
  const lacking: string[] = [];
  for (const cause of causes)
    if ((await runbookFor({ causes: [cause] }))?.space !== `built-in/${language}`) lacking.push(cause);
  expect([...causes]).toEqual(expect.arrayContaining(['oom-killed', 'disk-full']));
  expect(lacking).toEqual([]);
});
