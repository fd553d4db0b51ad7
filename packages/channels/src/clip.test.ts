import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { clip, clipBytes, fitLines, splitText } from './clip.ts';

const text = fc.string({ unit: fc.constantFrom('a', '长', '😀', '\n'), maxLength: 300, size: 'max' });

it('cuts within a limit, and never through a character', () => {
  fc.assert(
    fc.property(text, fc.integer({ min: 4, max: 200 }), (given, most) => {
      expect(clip(given, most).length).toBeLessThanOrEqual(most);
      expect(Buffer.byteLength(clipBytes(given, most))).toBeLessThanOrEqual(most);
      expect((clip(given, most) + clipBytes(given, most)).isWellFormed()).toBe(true);
    }),
  );
});

it('splits without losing anything but blank lines', () => {
  fc.assert(
    fc.property(text, (given) => {
      const parts = splitText(given, 40);
      expect(parts.join('').replaceAll('\n', '')).toBe(given.replaceAll('\n', ''));
      expect(parts.filter((part) => Buffer.byteLength(part) > 40 || !part.isWellFormed())).toEqual([]);
    }),
  );
});

it('shortens the long lines and keeps the short ones', () => {
  expect(fitLines(['a'.repeat(99), 'short', 'b'.repeat(50)], 17)).toBe('aaaa…\nshort\nbbbb…');
  expect(fitLines(['exactly', 'fits'], 12)).toBe('exactly\nfits');
});
