import { describe, expect, it } from '@jest/globals';
import { formatTable, prefixLines, stripControlCharacters } from './terminal-output.ts';

describe('stripControlCharacters', () => {
  it.each([
    ['colours', '\x1b[31mred\x1b[0m', 'red'],
    ['a carriage return', 'bad\rgood', 'bad good'],
    ['a bell and a backspace', 'a\x07b\x08', 'a\ufffdb\ufffd'],
    ['an 8-bit control', 'a\x90b', 'a\ufffdb'],
    ['a change of direction', 'a\u202eb', 'a\ufffdb'],
    ['Chinese and emoji', '磁盘已满 👩‍💻', '磁盘已满 👩‍💻'],
  ])('handles %s', (_name, text, shown) => expect(stripControlCharacters(text)).toBe(shown));
});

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
