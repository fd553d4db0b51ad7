import { expect, it } from '@jest/globals';
import { removeControlCharacters } from './control-characters.ts';

it('keeps only text, tabs and newlines', () => {
  expect(removeControlCharacters('\x1b[31ma\x1b[0m\x07\u202eb\r\n\t支付\x9f')).toBe('ab\n\t支付');
});
