import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { compileMatchers, formatMatcher, parseMatcher } from './matchers.ts';

describe('matchers', () => {
  it.each([
    ['service="cart"', true],
    [' service = cart ', true],
    ['service!="cart"', false],
    ['service=~"car"', false],
    ['service=~"car.*|checkout"', true],
    ['service!~"c.*"', false],
    ['missing=""', true],
    ['constructor=""', true],
    ['"k8s 节点"="磁盘 \\"满\\""', true],
    [String.raw`port=~"\d+"`, true],
  ])('%s is %s', (text, expected) => {
    expect(compileMatchers([text])({ service: 'cart', 'k8s 节点': '磁盘 "满"', port: '80' })).toBe(expected);
  });

  it.each(['service', '=cart', 'service=="cart"', 'a="b", c="d"', 'a=~"("', 'a=~"(?=b)"'])('refuses %s', (text) => {
    expect(() => parseMatcher(text)).toThrow(/matcher|regexp/);
  });

  it('reads back whatever it writes', () => {
    const matcher = fc.record({
      name: fc.string({ minLength: 1 }),
      operator: fc.constantFrom('=', '!='),
      value: fc.string({ unit: 'grapheme' }),
    });
    fc.assert(
      fc.property(matcher, (one) => {
        expect(parseMatcher(formatMatcher(one))).toEqual({ ...one });
      }),
      { seed: 1 },
    );
  });
});
