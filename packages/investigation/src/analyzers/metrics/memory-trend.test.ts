import { describe, expect, it } from '@jest/globals';
import { classifyMemoryTrend } from './memory-trend.ts';

const curve = (at) => Array.from({ length: 60 }, (_, step) => at(step));

describe('classifyMemoryTrend', () => {
  it.each([
    ['steady growth', 'leak', curve((step) => 40 + step)],
    ['a saw whose floor rises', 'leak', curve((step) => 40 + step + (step % 5) * 6)],
    ['a warm-up and then a plateau', 'level', curve((step) => Math.min(20 * step, 120))],
    ['a spike after a quiet run', undefined, curve((step) => (step < 58 ? 30 : 120))],
    ['a saw whose floor stays', undefined, curve((step) => 40 + (step % 10) * 8)],
    ['too few samples', undefined, [10, 20, 30, 40]],
  ])('takes %s for %s', (_, shape, values) => expect(classifyMemoryTrend(values)).toBe(shape));
});
