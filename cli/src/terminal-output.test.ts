import { describe, expect, it } from '@jest/globals';
import { formatTable, prefixLines } from './terminal-output.ts';

describe('formatTable', () => {
  it('aligns by width on screen', () => {
    const rows = [
      ['支付', 'a'],
      ['carts', 'b'],
    ];
    expect(formatTable(rows)).toEqual(['支付   a', 'carts  b']);
  });

  it('cuts a long cell between characters, and leaves the last column whole', () => {
    expect(formatTable([['满'.repeat(100), 'x'.repeat(100)]])).toEqual([`${'满'.repeat(23)}…  ${'x'.repeat(100)}`]);
  });
});

describe('prefixLines', () => {
  it('marks every line of a quote', () => {
    expect(prefixLines('> ', 'one\r\nNext\n')).toEqual(['> one', '> Next']);
  });
});
