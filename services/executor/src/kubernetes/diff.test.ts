import { createRedactor } from '@dod/observations';
import { expect, it } from '@jest/globals';
import { createMergePatch, diffSpecs } from './diff.ts';

const diff = (before, after) => diffSpecs(before, after, createRedactor('key'));

it('patches only what differs, and removes what has gone', () => {
  const patch = createMergePatch({ a: { b: 1, c: 2, d: [1] }, e: 1 }, { a: { b: 1, d: [1, 2] }, e: 1, f: 0 });
  expect(patch).toEqual({ a: { c: null, d: [1, 2] }, f: 0 });
});

it('matches list items by name, wherever they stand', () => {
  const [a, b] = [
    { name: 'A', value: '1' },
    { name: 'B', value: '2' },
  ];
  expect(diff({ env: [a, b], args: ['-v'] }, { env: [b], args: ['-v', '2'] })).toEqual([
    { path: 'spec.env[A].value', before: '1', after: null },
    { path: 'spec.args', before: '-v', after: '-v 2' },
  ]);
});

it('shows that a secret changed, and not what it is', () => {
  const spec = (secret) => ({
    env: [{ name: 'DB_PASSWORD', value: secret }],
    args: ['--db', `postgres://app:${secret}@db/shop`],
    metadata: { annotations: { 'example.com/token': secret } },
  });
  const lines = diff(spec('hunter2-old'), spec('hunter2-new'));
  expect(lines.filter(({ before, after }) => before !== after)).toHaveLength(3);
  expect(JSON.stringify(lines)).not.toContain('hunter2');
});
