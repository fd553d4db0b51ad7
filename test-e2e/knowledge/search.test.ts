import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { runDod, type System, startSystem } from '../harness/index.ts';
import { measureRecall, writeWiki } from './measure-recall.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-kb-'));
let system: System;
const kb = (...args: string[]) =>
  runDod(['kb', ...args], { env: { DOD_URL: system.url, DOD_TOKEN: system.adminToken }, cwd: folder });
const search = async (q: string, filters = {}) =>
  (await system.api('GET', `/api/v1/knowledge/search?${new URLSearchParams({ q, ...filters }).toString()}`)).body.items;
const titles = async (q: string, filters = {}) => (await search(q, filters)).map(({ title }) => title);
const add = (source: string, text: string, space?: string) =>
  system.api('POST', '/api/v1/knowledge/documents', { documents: [{ source, text }], space });

beforeAll(async () => {
  const teams = [
    { name: 'shop', knowledge_spaces: ['default'] },
    { name: 'dba', knowledge_spaces: ['dba'] },
  ];
  system = await startSystem({ config: { teams }, services: ['learning', 'console'] });
  await system.api('POST', '/api/v1/knowledge/sync');
  writeWiki(join(folder, 'wiki'));
  await kb('add', 'wiki');
});
afterAll(async () => {
  await system.stop();
  rmSync(folder, { recursive: true });
});

it('finds the right page among the first three for nine questions in ten, and little for the unanswerable', async () => {
  const { recall, invented } = await measureRecall(search);
  expect(recall).toBeGreaterThanOrEqual(0.9);
  expect(invented.length).toBeLessThanOrEqual(1);
});

it('prints passages with their source, and says when nothing matches', async () => {
  const [found, none] = await Promise.all([kb('search', '--json', 'err_pool_timeout'), kb('search', 'sourdough')]);
  expect(JSON.parse(found.stdout).items[0]).toMatchObject({
    title: 'Checkout: database pool exhausted',
    source: expect.stringMatching(/wiki.checkout-pool\.md$/),
    text: expect.stringContaining('ERR_POOL_TIMEOUT'),
    score: expect.any(Number),
  });
  expect(none).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Nothing matches/) });
});

it('has runbooks of its own, in the language of the question', async () => {
  expect((await search('ImagePullBackOff'))[0].source).toBe('built-in/en/start-up.md');
  expect((await search('镜像拉取失败怎么办'))[0].source).toBe('built-in/zh-CN/start-up.md');
});

it('follows a folder that was added, keeps its space, and keeps what it can no longer read', async () => {
  const file = (name: string, text: string | Buffer) => writeFileSync(join(folder, 'zoo', name), text);
  mkdirSync(join(folder, 'zoo'));
  for (const name of ['okapi', 'tapir', 'ibex']) file(`${name}.md`, `Feed the ${name} daily.`);
  await kb('add', 'zoo', '--space', 'dba');
  file('okapi.md', 'Feed it acacia.');
  file('ibex.md', Buffer.from([0xb4, 0xc5, 0xc5, 0xcc]));
  file('yak.md', 'Comb it.');
  rmSync(join(folder, 'zoo/tapir.md'));

  expect(await kb('sync')).toMatchObject({ code: 1, stderr: expect.stringMatching(/ibex.md: it is not UTF-8/) });
  expect(await search('acacia')).toMatchObject([{ title: 'okapi', space: 'dba' }]);
  expect(await search('yak')).toMatchObject([{ space: 'dba' }]);
  expect([await titles('tapir'), await titles('ibex')]).toEqual([[], ['ibex']]);
  expect((await kb('remove', 'zoo')).stdout).toBe('zoo: 3 removed from the index.\n');
  expect(await titles('ibex')).toEqual([]);
});

it('removes more documents than one request holds, and none if a sync would bring one back', async () => {
  const documents = Array.from({ length: 501 }, (_, n) => ({ source: `/herd/${n}.md`, text: `# Gnu ${n}\nGraze.` }));
  await system.api('POST', '/api/v1/knowledge/documents', { documents });
  const firstOf = async (query: string) =>
    (await system.api('GET', `/api/v1/knowledge/documents?${query}`)).body.items[0].id;
  const ids = [await firstOf('under=/herd'), await firstOf('origin=built-in')];
  expect((await system.api('POST', '/api/v1/knowledge/documents/remove', { ids })).status).toBe(409);
  expect((await kb('remove', '/herd')).stdout).toBe('/herd: 501 removed from the index.\n');
  expect(await titles('gnu')).toEqual([]);
});

it('filters by team and by service', async () => {
  await add('vacuum.md', '---\nservice: ledger\n---\n# Quokka vacuum\nRun it.', 'dba');
  await add('brush.md', '# Quokka brush\nFor the cart.');
  expect(await titles('quokka', { team: 'shop' })).toEqual(['Quokka brush']);
  expect(await titles('quokka', { team: 'dba' })).toEqual(['Quokka vacuum']);
  expect(await titles('quokka', { service: 'ledger' })).toEqual(['Quokka vacuum']);
  expect(await titles('quokka', { service: 'cart' })).toEqual(['Quokka brush']);
  expect((await system.api('GET', '/api/v1/knowledge/search?q=quokka&team=shpo')).status).toBe(400);
});

it('takes any text, and stores no secret', async () => {
  await add("o'dd.md", "# Wombat's \\ & | !(\nUse password=planted-in-wiki 𠀀", "o'\\dd");
  expect((await search("wombat's \\ & | !( :* 𠀀", { space: "o'\\dd" }))[0].text).toContain('password=[redacted:');
  for (const query of ['planted-in-wiki', "'", '%', 'the']) expect(await search(query)).toEqual([]);
  expect((await add('big.md', 'x'.repeat(5 * 2 ** 20 + 1))).body.problems).toEqual([expect.stringContaining('5 MB')]);
});

it('keeps its term counts correct after all these changes', async () => {
  const { rows } = await system.store.query((db) =>
    db.execute(sql`select term from knowledge_terms full join (
      select term, count(*) as real from knowledge_chunks, unnest(tsvector_to_array(terms)) term group by term) counted
      using (term) where chunks is distinct from real`),
  );
  expect(rows).toEqual([]);
});
