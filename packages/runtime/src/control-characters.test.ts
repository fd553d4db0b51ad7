import { describe, expect, it } from '@jest/globals';
import { removeControlCharacters, toPrintableLine } from './control-characters.ts';

it('keeps only text, tabs and newlines', () => {
  expect(removeControlCharacters('\x1b[31ma\x1b[0m\x07\u202eb\r\n\t支付\x9f')).toBe('ab\n\t支付');
});

describe('toPrintableLine', () => {
  it.each([
    ['colours', '\x1b[31mred\x1b[0m', 'red'],
    ['a carriage return', 'bad\rgood', 'bad good'],
    ['a bell and a backspace', 'a\x07b\x08', 'a\ufffdb\ufffd'],
    ['an 8-bit control', 'a\x90b', 'a\ufffdb'],
    ['a change of direction', 'a\u202eb', 'a\ufffdb'],
    ['Chinese and emoji', '磁盘已满 👩‍💻', '磁盘已满 👩‍💻'],
  ])('handles %s', (_name, text, shown) => expect(toPrintableLine(text)).toBe(shown));
});
