import { PassThrough } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, it } from '@jest/globals';
import { createBodyReader, parseJson } from './http-body.ts';

const MIB = 2 ** 20;
const upload = (headers = {}): any => Object.assign(new PassThrough(), { headers });
const read = (request, reader = createBodyReader()) => reader(request, async (bytes) => bytes.toString());

it('keeps room for a small webhook while huge uploads stall', async () => {
  const reader = createBodyReader();
  const stalled = Array.from({ length: 4 }, () => upload());
  const ended = Promise.all(stalled.map((request) => read(request, reader)));
  for (const request of stalled) request.emit('data', Buffer.alloc(16 * MIB));
  expect(await read(upload().end('{}'), reader)).toBe('{}');
  await expect(read(upload().end(Buffer.alloc(2 * MIB)), reader)).rejects.toThrow('Too many webhooks');
  for (const request of stalled) request.end();
  await ended;
});

it('gives up on an upload that does not end', async () => {
  await expect(read(upload(), createBodyReader(undefined, undefined, 10))).rejects.toThrow('did not arrive');
});

it('takes gzip, within the size limit', async () => {
  const gzipped = (body) => read(upload({ 'content-encoding': 'GZIP' }).end(body));
  expect(await gzipped(gzipSync('{}'))).toBe('{}');
  await expect(gzipped(gzipSync(Buffer.alloc(17 * MIB)))).rejects.toMatchObject({ code: 'too_large' });
  await expect(gzipped('{}')).rejects.toThrow('valid gzip');
});

it('honours a declared charset, and refuses one that it does not know', () => {
  const gbk = Buffer.from('22d1cfd6d822', 'hex');
  expect(parseJson(gbk, 'application/json; charset=GBK')).toBe('严重');
  expect(() => parseJson(gbk, 'application/json;charset="ebcdic"')).toThrow('cannot be read as ebcdic');
});

it.each([
  ['100 levels of nesting', '['.repeat(101)],
  ['10,000 keys in one object', `{${'"a":{"b":1},'.repeat(10_001)}`],
  ['500,000 objects and lists', `[${'{},'.repeat(500_000)}`],
  ['1,000,000 values', `[${'1,'.repeat(1_000_001)}`],
])('refuses more than %s', (limit, json) => {
  expect(() => parseJson(Buffer.from(json), undefined)).toThrow(`at most ${limit}`);
});

it('does not count what is inside strings', () => {
  const value = `\\"${'['.repeat(200)}`;
  expect(parseJson(Buffer.from(JSON.stringify([value])), undefined)).toEqual([value]);
});
