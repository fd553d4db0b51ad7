import { describe, expect, it } from '@jest/globals';
import { createQuoteVerifier, truncateText } from './evidence.ts';

const seen = (source, text) => ({ source, text: () => text });

describe('an evidence file', () => {
  it('admits only verbatim quotes, and keeps only the observations behind them', () => {
    const file = createQuoteVerifier();
    const pod = seen('pod/cart', 'reason: OOMKilled');
    const evidence = file.verifyQuotes([
      { observation: pod, words: 'OOMKilled' },
      { observation: pod, words: 'OOMKilled' },
      { observation: pod, words: 'oomkilled' },
      { observation: pod, words: ' ' },
      { observation: seen('logs/cart/api', 'starting'), words: 'out of memory' },
    ]);
    expect(evidence).toEqual([{ source: 'pod/cart', quote: 'OOMKilled' }]);
    expect(file.observations()).toEqual({ 'pod/cart': 'reason: OOMKilled' });
  });

  it('keeps both texts when two observations share a name', () => {
    const file = createQuoteVerifier();
    file.verifyQuotes(['one', 'two'].map((words) => ({ observation: seen('pod/db-0', words), words })));
    expect(file.observations()).toEqual({ 'pod/db-0': 'one\n\ntwo' });
  });
});

it('never cuts a character in half', () => {
  expect(truncateText('ab😀c', 3)).toBe('ab');
  expect(truncateText('ab😀c', 4)).toBe('ab😀');
});
