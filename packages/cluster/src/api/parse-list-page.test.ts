import { expect, it } from '@jest/globals';
import { parseListPage } from './parse-list-page.ts';

const buildItems = (rest: object) =>
  Array.from({ length: 300 }, (_, index) => ({ metadata: { name: `服务-${index}` }, text: 'é'.repeat(600), ...rest }));
const metadata = { continue: 'next' };
const lookalikes = Array.from({ length: 50 }, () => ({ metadata: { name: 'claim' } }));

it.each([
  ['as the API server writes it', { metadata, items: buildItems({}) }, 3],
  ['with its metadata last', { items: buildItems({}), metadata }, 3],
  ['with the boundary in its text', { metadata, items: buildItems({ note: '},{"metadata":'.repeat(50) }) }, 3],
  ['with nested objects that start as items do', { metadata, items: buildItems({ text: '', lookalikes }) }, 1],
  ['with another list of items first', { other: { items: buildItems({}) }, metadata, items: lookalikes }, 1],
  ['with no items', { metadata, items: [] }, 1],
])('reads a page %s', (_, page, leastParts) => {
  const parts = [...parseListPage(Buffer.from(JSON.stringify(page)))];
  expect({ ...parts.at(-1), items: parts.flatMap(({ items }) => items) }).toEqual(page);
  expect(parts.length).toBeGreaterThanOrEqual(leastParts);
});

it.each(['f:spec', 'k:{"name":"a]"}', 'f:a],', 'f:a]}'])('skips only managedFields, which hold the key %s', (key) => {
  const note = '{"managedFields":[1]}';
  const owned = { metadata: { managedFields: [{ fieldsV1: { [key]: {} } }], annotations: { note } } };
  const items = buildItems(owned);
  const read = [...parseListPage<typeof owned>(Buffer.from(JSON.stringify({ items })), true)].flatMap(
    (part) => part.items!,
  );
  expect(read).toMatchObject(items.map(({ text }) => ({ text, metadata: { annotations: { note } } })));
  expect(read[0]!.metadata.managedFields).toEqual(key.includes(']') ? owned.metadata.managedFields : []);
});

it('reads an indented page, and refuses one that was cut short', () => {
  const page = { metadata, items: buildItems({}) };
  expect([...parseListPage(Buffer.from(JSON.stringify(page, null, 2)))]).toEqual([page]);
  expect(() => [...parseListPage(Buffer.from(JSON.stringify(page).slice(0, -1)))]).toThrow(/JSON/);
});
