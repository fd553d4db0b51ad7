// Recall on the questions, then indexing and search at size, through dod up: npm run bench:knowledge [-- CHUNKS]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runDod } from '../harness/dod-command.ts';
import { startDod } from '../harness/dod-server.ts';
import { QUESTIONS } from '../knowledge/labelled-questions.ts';
import { measureRecall, writeWiki } from '../knowledge/measure-recall.ts';
import { WIKI } from '../knowledge/sample-wiki.ts';

const CHUNKS = Number(process.argv[2] ?? 100_000);
const STEPS = 4;
const SECTIONS = 10;
const WORDS_IN_A_SECTION = 40;
const VOCABULARY = 30_000;
const TOKEN = 'bench-admin-token-0123456789';

let seed = 1;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

// The wiki's own words are the commonest, so that every question is made of words that thousands of chunks hold.
const segments = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(Object.values(WIKI).join('\n'))];
const real = [...new Set(segments.flatMap(({ segment, isWordLike }) => (isWordLike ? segment : [])))];
const isChinese = (word: string) => /\p{Script=Han}/u.test(word);
const english = real.filter((word) => !isChinese(word));
const chinese = real.filter(isChinese);
const han = () => String.fromCodePoint(0x4e00 + Math.floor(random() * 3000));
while (english.length < VOCABULARY) english.push(Math.floor(random() * 36 ** 6).toString(36));
while (chinese.length < VOCABULARY) chinese.push(han() + han());

/** Picks words, with frequencies that follow Zipf's law. */
const words = (from: string[], count: number) =>
  Array.from({ length: count }, () => from[Math.floor(VOCABULARY ** random()) - 1]).join(from === chinese ? '' : ' ');

function page(number: number): string {
  const from = number % 4 === 0 ? chinese : english;
  const section = (index: number) =>
    `## ${words(from, 2)}\n${words(from, WORDS_IN_A_SECTION)} ERR_CODE_${number * SECTIONS + index}`;
  return [`# ${words(from, 4)}`, ...Array.from({ length: SECTIONS }, (_, index) => section(index))].join('\n\n');
}

const folder = mkdtempSync(join(tmpdir(), 'dod-bench-'));
const dod = await startDod(['up', '--data-dir', join(folder, 'data')], { env: { DOD_ADMIN_TOKEN: TOKEN } });
async function kb(...args: string[]) {
  const { code, stderr } = await runDod(['kb', ...args], { env: { DOD_URL: dod.url, DOD_TOKEN: TOKEN } });
  if (code !== 0) throw new Error(stderr);
}
async function search(query: string, filter = ''): Promise<{ source: string }[]> {
  const url = `${dod.url}/api/v1/knowledge/search?q=${encodeURIComponent(query)}${filter}`;
  const response = await fetch(url, { headers: { authorization: `Bearer ${TOKEN}` } });
  if (!response.ok) throw new Error(await response.text());
  return ((await response.json()) as any).items;
}
async function time(name: string, queries: string[], filter = '') {
  const times: number[] = [];
  for (const query of [...queries, ...queries]) {
    const start = performance.now();
    await search(query, filter);
    times.push(performance.now() - start);
  }
  times.sort((one, other) => one - other);
  const at = (share: number) => times[Math.ceil(share * times.length) - 1]!.toFixed(1);
  console.log(`${name}: p50 ${at(0.5)} ms, p95 ${at(0.95)} ms, of ${times.length} searches`);
}

try {
  writeWiki(join(folder, 'wiki'));
  await kb('add', join(folder, 'wiki'), '--space', 'wiki');
  await kb('sync');
  console.log('The wiki alone:', await measureRecall(search));

  const pages = CHUNKS / STEPS / SECTIONS;
  for (let step = 0; step < STEPS; step++) {
    const path = join(folder, `part-${step}`);
    mkdirSync(path);
    for (let index = 0; index < pages; index++) writeFileSync(join(path, `${index}.md`), page(step * pages + index));
    const start = performance.now();
    await kb('add', path);
    const seconds = ((performance.now() - start) / 1000).toFixed(1);
    console.log(`Chunks ${(step * CHUNKS) / STEPS} to ${((step + 1) * CHUNKS) / STEPS}: indexed in ${seconds} s`);
  }

  const questions = QUESTIONS.map(([question]) => question);
  const sixty = (make: (index: number) => string) => Array.from({ length: 60 }, (_, index) => make(index));
  console.log(`Among them: recall ${(await measureRecall(search)).recall.toFixed(3)}`);
  await time('Whole questions', questions);
  await time('Whole questions, in one small space', questions, '&space=wiki');
  await time(
    'Identifiers',
    sixty(() => `ERR_CODE_${Math.floor(random() * CHUNKS)}`),
  );
  await time(
    'One common word',
    sixty((index) => (index % 2 ? english : chinese)[index >> 1]!),
  );
  await time(
    'Four common words',
    sixty((index) => (index % 2 ? english : chinese).slice(index >> 1, (index >> 1) + 4).join(' ')),
  );
} finally {
  await dod.stop();
  rmSync(folder, { recursive: true, force: true });
}
