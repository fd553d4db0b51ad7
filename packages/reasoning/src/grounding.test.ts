import { describe, expect, it } from '@jest/globals';
import { isNameObserved, verifyQuote } from './grounding.ts';

const stored = (source: string, raw: string, more = {}) => ({ id: source, source, raw, summary: '', ...more });
const observed = [
  stored('logs/cart-5d9f-x2', '2027-01-01T10:00:00Z ERROR pool   exhausted (50/50)\n数据库连接超时'),
  stored('pod/cart-5d9f-x2', 'name: cart-5d9f-x2\nstatus: Running\nreason: OOMKilled'),
  stored('tool/loki', 'Failed: certificate has expired', { failed: true }),
  stored('nodes/echo', 'n1: the disk is corrupted', { asked: 'echo the disk is corrupted' }),
];
const ground = (quote: string, source = 'nowhere') => verifyQuote({ source, quote }, observed, 'shop cart');

describe('a quote', () => {
  it.each([
    ['pool exhausted (50/50)', 'pool   exhausted (50/50)', 'logs/cart-5d9f-x2'],
    ['OOMKilled', 'OOMKilled', 'pod/cart-5d9f-x2'],
    ['连接超时', '连接超时', 'logs/cart-5d9f-x2'],
  ])('%s is given as it was stored, with its true source', (quote, words, source) => {
    expect(ground(quote)).toMatchObject({ words, observation: { source } });
  });

  it.each([
    ['invented', 'pool exhausted (60/60)'],
    ['a pattern', 'pool .* exhausted'],
    ['empty', ' '],
    ['a bare level and time', '2027-01-01T10:00:00Z ERROR'],
    ["only the subject's name and state", 'name: cart-5d9f-x2 status: Running'],
    ['from a call that failed', 'certificate has expired'],
    ["the model's own words, echoed", 'the disk is corrupted'],
  ])('is dropped when it is %s', (_kind, quote) => {
    expect(ground(quote)).toBeUndefined();
  });
});

it('takes a name as observed only when it stands whole, and the model did not supply it', () => {
  expect(['cart', 'art', 'car', 'corrupted', ''].filter((name) => isNameObserved(name, observed))).toEqual(['cart']);
});
