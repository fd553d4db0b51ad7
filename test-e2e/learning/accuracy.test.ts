import { expect, it } from '@jest/globals';
import { measureDecisions } from './measure-decisions.ts';
import { measureSimilarity } from './measure-similarity.ts';
import { measureTuning } from './measure-tuning.ts';
import { SIMULATED_TEAMS } from './simulated-feedback.ts';

it('meets its accuracy targets on the model-labelled sets', () => {
  expect(measureDecisions().misses).toEqual([]);
  expect(measureSimilarity().misses).toEqual([]);
  const { tuned, untuned, lateSteps, largestStep } = measureTuning(SIMULATED_TEAMS[0]!, 1);
  expect(tuned).toBeLessThan(0.8 * untuned);
  expect(lateSteps).toBeLessThanOrEqual(1);
  expect(largestStep).toBeLessThan(0.1001);
});
