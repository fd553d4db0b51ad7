// The published schema and the table of keys derive from the zod schema. `npm run config:generate` rewrites them.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import { buildConfigJsonSchema } from './json-schema.ts';
import { parseConfig } from './load.ts';

const SCHEMA = new URL('../../../config.schema.json', import.meta.url);
const PAGE = new URL('../../../docs/reference/configuration.md', import.meta.url);

function typeOf(schema) {
  if (schema.enum) return schema.enum.map((word) => `\`${word}\``).join(', ');
  if (schema.type === 'array') return schema.items.properties ? 'list' : `list of ${typeOf(schema.items)}`;
  if (schema.pattern?.includes('ms)')) return 'duration';
  const type = schema.format ?? schema.type;
  return { 'date-time': 'time', uri: 'URL', object: 'map', string: 'text' }[type] ?? type ?? 'value or list';
}

/** A shape that has been listed under another key is referred to. */
function rows(schema, prefix = '', listed = new Map()) {
  return Object.entries(schema.properties).flatMap(([name, value]) => {
    const key = prefix + name;
    const named = value.additionalProperties?.properties && value.additionalProperties;
    const inner = value.items ?? named ?? value;
    const shape = inner.properties && JSON.stringify(inner.properties);
    const earlier = listed.get(shape);
    const plain = value.default !== undefined && (typeof value.default !== 'object' || value.default.length > 0);
    const fallback = schema.required?.includes(name)
      ? 'required'
      : plain
        ? `\`${[value.default].flat().join(', ')}\``
        : '';
    const type = earlier ? `${typeOf(value)}, with the keys of \`${earlier}\`` : typeOf(value);
    const row = `| \`${key}\` | ${type} | ${fallback} | ${value.description?.replaceAll('*', '`*`') ?? ''} |`;
    if (!shape || earlier) return [row];
    listed.set(shape, key);
    return [row, ...rows(inner, `${key}${value.items ? '[]' : named ? '.NAME' : ''}.`, listed)];
  });
}

function current(file, wanted) {
  if (process.env.UPDATE_REFERENCE) writeFileSync(file, wanted);
  return readFileSync(file, 'utf8');
}

it('publishes the current JSON Schema', () => {
  const wanted = `${JSON.stringify(buildConfigJsonSchema(), null, 2)}\n`;
  expect(current(SCHEMA, wanted)).toBe(wanted);
});

it('documents every key', () => {
  const table = ['| Key | Type | Default | Meaning |', '| --- | --- | --- | --- |', ...rows(buildConfigJsonSchema())];
  const wanted = readFileSync(PAGE, 'utf8').replace(/(?<=## Keys\n\n).*/s, () => `${table.join('\n')}\n`);
  expect(current(PAGE, wanted)).toBe(wanted);
});

it('documents an example that is valid', () => {
  const [, example] = /```yaml\n(.*?)```/s.exec(readFileSync(PAGE, 'utf8'));
  expect(parseConfig(example, 'example', { HOOK_SECRET: 's' }).teams).toHaveLength(1);
});
