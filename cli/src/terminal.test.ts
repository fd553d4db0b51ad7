import { describe, expect, it } from '@jest/globals';
import { behind, printable, table } from './terminal.ts';

describe('printable', () => {
  it.each([
    ['colours', '\x1b[31mred\x1b[0m', 'red'],
    ['a carriage return', 'bad\rgood', 'bad good'],
    ['a bell and a backspace', 'a\x07b\x08', 'a\ufffdb\ufffd'],
    ['an 8-bit control', 'a\x90b', 'a\ufffdb'],
    ['a change of direction', 'a\u202eb', 'a\ufffdb'],
    ['Chinese and emoji', '磁盘已满 👩‍💻', '磁盘已满 👩‍💻'],
  ])('handles %s', (_name, text, shown) => expect(printable(text)).toBe(shown));
});

describe('table', () => {
  it('aligns by width on screen', () => {
    const rows = [
      ['支付', 'a'],
      ['carts', 'b'],
    ];
    expect(table(rows)).toEqual(['支付   a', 'carts  b']);
  });

  it('cuts a long cell between characters, and leaves the last column whole', () => {
    expect(table([['满'.repeat(100), 'x'.repeat(100)]])).toEqual([`${'满'.repeat(23)}…  ${'x'.repeat(100)}`]);
  });
});

describe('behind', () => {
  it('marks every line of a quote', () => {
    expect(behind('> ', 'one\r\nNext\n')).toEqual(['> one', '> Next']);
  });
});
