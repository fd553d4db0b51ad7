import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MINUTE_MS } from '@dod/runtime';
import { eventually } from '@dod/servers/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { type System, startSystem } from '../harness/index.ts';
import { startConfluence } from '../stand-ins/confluence.ts';

const ANIMALS = 'okapi tapir ibex yak gnu emu kudu lemur otter'.split(' ');

describe.each(['cloud', 'data-center'] as const)('Confluence %s', (edition) => {
  const folder = mkdtempSync(join(tmpdir(), 'dod-kb-'));
  const path = join(folder, 'runbooks');
  let system: System;
  let wiki: Awaited<ReturnType<typeof startConfluence>>;
  const search = async (q: string) => (await system.api('GET', `/api/v1/knowledge/search?q=${q}`)).body.items;
  const sources = async () => (await system.api('GET', '/api/v1/knowledge/sources')).body.items;
  const sync = async (origin = 'confluence:OPS') =>
    (await system.api('POST', '/api/v1/knowledge/sync')).body.items.find((one) => one.origin.startsWith(origin));
  const edit = (id: number, storage: string, when = '2026-06-01T01:00:00.000Z') =>
    wiki.pages.set(id, { ...wiki.pages.get(id)!, storage, when, version: (wiki.pages.get(id)!.version ?? 1) + 1 });

  beforeAll(async () => {
    mkdirSync(path);
    writeFileSync(join(path, 'walrus.md'), 'Mind the tusks.');
    wiki = await startConfluence(edition);
    for (const [id, name] of ANIMALS.entries())
      wiki.pages.set(id, { space: 'OPS', title: `Page ${id}`, storage: `<p>Feed the ${name}.</p>` });
    wiki.pages.set(99, { space: 'HR', title: 'Salaries', storage: '<p>Confidential</p>' });
    Object.assign(wiki.failures, { throttled: 2, dropped: 1, failsAbove: 20 });
    const config = { confluence: { ...wiki.config, spaces: ['OPS'] }, runbooks: [{ path }] };
    system = await startSystem({ config, services: ['learning', 'console'] });
  });
  afterAll(async () => {
    await system.stop();
    await wiki.stop();
    rmSync(folder, { recursive: true });
  });

  it('reads the whole space by itself, through 429s, 500s and short pages', async () => {
    await eventually(async () =>
      expect(await sources()).toContainEqual(expect.objectContaining({ origin: 'confluence:OPS', documents: 9 })),
    );
    expect(await search('otter')).toMatchObject([{ title: 'Page 8', url: expect.stringContaining(wiki.root) }]);
    expect(await search('confidential')).toEqual([]);
  });

  it('then reads only what changed, and drops what was deleted', async () => {
    wiki.bodiesSent.length = 0;
    edit(1, '<p>Feed the capybara.</p>');
    wiki.pages.delete(2);
    expect(await sync()).toMatchObject({ indexed: 1, removed: 1, problems: [] });
    expect(wiki.bodiesSent).toEqual([1]);
    expect(await search('capybara')).toHaveLength(1);
    expect([...(await search('tapir')), ...(await search('ibex'))]).toEqual([]);
  });

  it('leaves the index whole when a sync fails half-way, or the space looks empty', async () => {
    for (const id of [3, 4, 5, 6, 7]) edit(id, '<p>Feed the narwhal.</p>');
    wiki.pages.delete(0);
    wiki.failures.bodiesLeft = 4;
    expect(await sync()).toMatchObject({ indexed: 0, removed: 0, problems: [expect.stringContaining('503')] });
    const pages = [...wiki.pages];
    wiki.pages.clear();
    expect((await sync()).problems).toEqual([expect.stringContaining('shows no page')]);
    expect([await search('narwhal'), await search('okapi'), await search('yak')].map((hits) => hits.length)).toEqual([
      0, 1, 1,
    ]);

    for (const [id, page] of pages) wiki.pages.set(id, page);
    wiki.failures.bodiesLeft = Infinity;
    expect(await sync()).toMatchObject({ indexed: 5, removed: 1, problems: [] });
  });

  if (edition === 'cloud')
    it('syncs again when its interval has passed', async () => {
      edit(8, '<p>Feed the axolotl.</p>');
      system.clock.advance(15 * MINUTE_MS);
      await eventually(async () => expect(await search('axolotl')).toHaveLength(1));
    });
  else
    it('keeps a folder that is down, and forgets what is no longer configured', async () => {
      renameSync(path, `${path}-away`);
      expect((await sync('folder:')).problems).toEqual([expect.stringContaining('ENOENT')]);
      expect(await search('tusks')).toHaveLength(1);
      Object.assign(system.config, { runbooks: [], confluence: undefined });
      await system.startServices();
      await eventually(async () =>
        expect((await sources()).map(({ origin }) => origin)).toEqual(['built-in', 'incidents']),
      );
    });
});

it('takes a scoped Confluence token only at the gateway, says so, and links to the site', async () => {
  const wiki = await startConfluence('cloud-scoped');
  wiki.pages.set(1, { space: 'OPS', title: 'Otters', storage: '<p>Feed the otter.</p>' });
  const confluence = { ...wiki.config, url: new URL(wiki.config.url).origin, spaces: ['OPS'] };
  const system = await startSystem({ config: { confluence }, services: ['learning', 'console'] });
  const list = async (path: string) => (await system.api('GET', `/api/v1/knowledge/${path}`)).body.items;
  try {
    await eventually(async () =>
      expect((await list('sources')).flatMap(({ problems }) => problems)).toEqual([
        expect.stringContaining('api.atlassian.com/ex/confluence'),
      ]),
    );
    system.config.confluence!.url = wiki.config.url;
    await system.startServices();
    await system.api('POST', '/api/v1/knowledge/sync');
    await eventually(async () =>
      expect(await list('search?q=otter')).toMatchObject([{ url: `${wiki.root}/spaces/OPS/pages/1` }]),
    );
  } finally {
    await system.stop();
    await wiki.stop();
  }
});
