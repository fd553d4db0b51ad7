import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import {
  compileMatchers,
  formatMatcher,
  labelMatcherTextSchema,
  parseMatcher,
  splitMatchers,
} from './label-matchers.ts';
import { listMatcherRequiredSubstrings } from './matcher-substrings.ts';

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
    expect(() => parseMatcher(text)).toThrow('is not a matcher');
  });

  it('quotes a broken pattern as it was written', () => {
    expect(() => parseMatcher('a=~(b')).toThrow(
      '"a=~(b" is not a matcher: its pattern is not valid RE2 (missing closing ))',
    );
  });

  it.each([
    ['service=pay, env=prod', ['service=pay', 'env=prod']],
    ['{service=pay}', ['service=pay']],
    [' { a="x,y", b=~c{1,3}, } ', ['a="x,y"', 'b=~c{1,3}']],
    ['a=~(b,c)|[,}]', ['a=~(b,c)|[,}]']],
    ["title=Bob's job failed", ["title=Bob's job failed"]],
  ])('reads the list %s', (text, expected) => {
    expect(splitMatchers(text).map((one) => labelMatcherTextSchema.parse(one))).toEqual(expected);
  });

  it.each([
    "service='pay'",
    'service=“pay”',
    'service=‘pay’',
    "'service'=pay",
    'service=pay，env=prod',
    'service=pay env=prod',
    'service=pay;env=prod',
    'service=pay,cart',
    'service=pay*',
    'service!=pay|cart',
    '{service=pay',
    'service=pay}',
    'Down{service="pay"}',
    'service=pay\u200b',
    '{}',
  ])('refuses %s, which would match nothing', (text) => {
    expect(splitMatchers(text).every((one) => labelMatcherTextSchema.safeParse(one).success)).toBe(false);
  });

  it('still reads what an earlier version stored', () => {
    expect(parseMatcher("service='pay'").value).toBe("'pay'");
  });

  it.each([
    ['web12-.*', ['web12-']],
    ['.*-canary', ['-canary']],
    ['(cart|checkout)-.+', ['cart', 'checkout']],
    [String.raw`10\.0\.\d+`, ['10.0.']],
    ['(?i)web', []],
    ['web|.*', []],
  ])('knows that a match of %s contains one of %j', (value, texts) => {
    expect(listMatcherRequiredSubstrings({ name: 'a', operator: '=~', value })).toEqual(texts);
  });

  it('never requires a text that a matching value lacks', () => {
    const pieces =
      String.raw`a a b b . * + ? | ( ) (?: [ab] [^a] []a] {2} {0,1} { } ] ^ $ \. \b \x61 \Qa\E (?i) 😀`.split(' ');
    const join = (parts: string[], maxLength: number) =>
      fc.array(fc.constantFrom(...parts), { maxLength }).map((all) => all.join(''));
    const values = fc.sample(join(['a', 'a', 'b', 'A', '.', ']', '😀'], 4), { numRuns: 60, seed: 1 });
    let checked = 0;
    for (const value of fc.sample(join(pieces, 6), { numRuns: 3000, seed: 1 })) {
      const matcher = { name: 'a', operator: '=~', value } as const;
      const texts = listMatcherRequiredSubstrings(matcher);
      if (texts.length === 0 || !labelMatcherTextSchema.safeParse(formatMatcher(matcher)).success) continue;
      const matches = compileMatchers([formatMatcher(matcher)]);
      const matching = values.filter((a) => matches({ a }));
      checked += matching.length;
      expect([value, matching.filter((a) => !texts.some((text) => a.includes(text)))]).toEqual([value, []]);
    }
    expect(checked).toBeGreaterThan(200);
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
