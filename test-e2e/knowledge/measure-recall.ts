import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { QUESTIONS, UNANSWERABLE } from './labelled-questions.ts';
import { WIKI } from './sample-wiki.ts';

export function writeWiki(folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(WIKI)) writeFileSync(join(folder, `${name}.md`), text);
}

/** The questions whose page is not among the first three passages, and the unanswerable ones that found something. */
export async function measureRecall(search: (query: string) => Promise<{ source: string }[]>) {
  const [missed, invented]: [string[], string[]] = [[], []];
  for (const [question, page] of QUESTIONS)
    if (!(await search(question)).slice(0, 3).some(({ source }) => source.endsWith(`${page}.md`)))
      missed.push(question);
  for (const question of UNANSWERABLE) if ((await search(question)).length > 0) invented.push(question);
  return { recall: 1 - missed.length / QUESTIONS.length, missed, invented };
}
