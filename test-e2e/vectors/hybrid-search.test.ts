// Needs a Postgres with pgvector: DOD_POSTGRES names its program.
import { MINUTE_MS } from '@dod/runtime';
import { eventually } from '@dod/servers/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { type System, startSystem } from '../harness/index.ts';
import { startEmbeddings } from '../stand-ins/embeddings.ts';

let system: System;
let embeddings: Awaited<ReturnType<typeof startEmbeddings>>;
const search = async (q: string, filters = {}) =>
  (await system.api('GET', `/api/v1/knowledge/search?${new URLSearchParams({ q, ...filters }).toString()}`)).body.items;
const titles = async (q: string, filters = {}) => (await search(q, filters)).map(({ title }) => title);
const add = (space: string, pages: Record<string, string>) => {
  const documents = Object.entries(pages).map(([source, text]) => ({ source, text }));
  return system.api('POST', '/api/v1/knowledge/documents', { documents, space });
};

beforeAll(async () => {
  embeddings = await startEmbeddings([/refund|money back/i, /parcel|shipment/i]);
  const config = { embeddings: embeddings.config, teams: [{ name: 'shop', knowledge_spaces: ['shop'] }] };
  system = await startSystem({ config, services: ['learning', 'console'] });
  await add('shop', { Till: 'Issue a refund by voucher.', Post: 'Trace the parcel.', Gifts: 'Print a voucher.' });
});
afterAll(async () => {
  await system.stop();
  await embeddings.stop();
});

it('finds by meaning what shares no word, and still nothing for what is unrelated', async () => {
  await eventually(async () => expect(await titles('money back')).toContain('Till'));
  expect(await titles('shipment')).toEqual(['Post']);
  expect(await titles('sourdough')).toEqual([]);
});

it('puts first what has both the words and the meaning', async () => {
  expect(await titles('voucher')).toEqual(['Gifts', 'Till']);
  expect((await titles('voucher money back'))[0]).toBe('Till');
});

it("reaches a team's page behind many closer ones of other spaces", async () => {
  const many = Array.from({ length: 200 }, (_, index) => [`Other ${index}`, `A parcel, number ${index}.`]);
  await add('other', Object.fromEntries(many));
  await eventually(async () => expect(await titles('shipment', { space: 'other', limit: '20' })).toHaveLength(20));
  expect(await titles('shipment', { team: 'shop' })).toEqual(['Post']);
});

it('falls back to keyword search while the embedding server is down, and catches up afterwards', async () => {
  embeddings.state.down = true;
  await add('shop', { Till: 'Closed for lunch.', Desk: 'Ask for a refund.' });
  expect(await titles('refund')).toEqual(['Desk']);
  await eventually(async () => {
    const { items } = (await system.api('GET', '/api/v1/knowledge/sources')).body;
    expect(items.find(({ origin }) => origin === 'embeddings').problems).toEqual([expect.stringContaining('503')]);
  });
  embeddings.state.down = false;
  system.clock.advance(MINUTE_MS);
  await eventually(async () => expect(await titles('money back', { space: 'shop' })).toEqual(['Desk']));
});

it('embeds everything again for another model', async () => {
  embeddings.state.padding = 3;
  system.config.embeddings!.model = 'wider';
  await system.startServices();
  await eventually(async () => expect(await titles('shipment', { team: 'shop' })).toEqual(['Post']));
});

it('uses the vector index once the base is large', async () => {
  await add('bulk', {
    Bulk: Array.from({ length: 2000 }, (_, index) => `# Bulk\nA refund, number ${index}.`).join('\n'),
  });
  await eventually(async () => expect(await titles('money back', { space: 'bulk', limit: '1' })).toEqual(['Bulk']));
  expect(await titles('sourdough')).toEqual([]);
});
