import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { joinLinesWithinLimit, splitTextByBytes, truncate, truncateBytes } from './truncate.ts';

const text = fc.string({ unit: fc.constantFrom('a', '长', '😀', '\n'), maxLength: 300, size: 'max' });

it('cuts within a limit, and never through a character', () => {
  fc.assert(
    fc.property(text, fc.integer({ min: 4, max: 200 }), (parsed, max) => {
      expect(truncate(parsed, max).length).toBeLessThanOrEqual(max);
      expect(Buffer.byteLength(truncateBytes(parsed, max))).toBeLessThanOrEqual(max);
      expect((truncate(parsed, max) + truncateBytes(parsed, max)).isWellFormed()).toBe(true);
    }),
  );
});

it('splits without losing anything but blank lines', () => {
  fc.assert(
    fc.property(text, (parsed) => {
      const parts = splitTextByBytes(parsed, 40);
      expect(parts.join('').replaceAll('\n', '')).toBe(parsed.replaceAll('\n', ''));
      expect(parts.filter((part) => Buffer.byteLength(part) > 40 || !part.isWellFormed())).toEqual([]);
    }),
  );
});

it('shortens the long lines and keeps the short ones', () => {
  expect(joinLinesWithinLimit(['a'.repeat(99), 'short', 'b'.repeat(50)], 17)).toBe('aaaa…\nshort\nbbbb…');
  expect(joinLinesWithinLimit(['exactly', 'fits'], 12)).toBe('exactly\nfits');
});
