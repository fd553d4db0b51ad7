import { expect, it } from '@jest/globals';
import { asksForFix } from './asks-for-fix.ts';

it.each([
  'Fix cart',
  'can you please repair shop/cart?',
  'why is cart crashing? fix it',
  'find out what is wrong and fix it',
  '帮我修复 cart',
  'cart 怎么了，修一下',
])('takes "%s" for a request', (text) => expect(asksForFix(text)).toBe(true));

it.each([
  'how do I find and fix it?',
  'look at cart, but don’t fix it',
  'what is the fix?',
  'is it fixed?',
  'fix: restarted the pool',
  'fix-bot is crashing',
  '如何排查并修复 cart',
  '修复方案是什么',
])('does not take "%s" for one', (text) => expect(asksForFix(text)).toBe(false));
