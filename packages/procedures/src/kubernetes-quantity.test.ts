import { expect, it } from '@jest/globals';
import { parseQuantity } from './kubernetes-quantity.ts';

it.each([
  ['2', 2],
  ['250m', 0.25],
  ['1k', 1000],
  ['128M', 128e6],
  ['129e6', 129e6],
  ['512Mi', 2 ** 29],
  ['1.5Gi', 1.5 * 2 ** 30],
])('reads the quantity %s', (text, value) => {
  expect(parseQuantity(text)).toBe(value);
});
