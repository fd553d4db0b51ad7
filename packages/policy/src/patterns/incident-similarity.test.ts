import { expect, it } from '@jest/globals';
import { buildSimilarityProfile, SIMILARITY_THRESHOLD, scoreSimilarity } from './incident-similarity.ts';

const REDIS = { cluster: '', namespace: 'shop', name: 'redis', alertName: 'RedisDown', cause: null, rootCause: null };
const isSimilar = (one: object, other: object) =>
  scoreSimilarity(buildSimilarityProfile({ ...REDIS, ...one }), buildSimilarityProfile({ ...REDIS, ...other })) >=
  SIMILARITY_THRESHOLD;

it('takes a shared name for likeness only within a namespace', () => {
  expect(isSimilar({ cause: 'scaled-to-zero' }, {})).toBe(true);
  expect(isSimilar({ cause: 'scaled-to-zero' }, { namespace: 'pay' })).toBe(false);
});

it('takes a shared cause for likeness only when neither is a guess', () => {
  const cause = 'scaled-to-zero';
  expect(isSimilar({ cause }, { cause, namespace: 'pay' })).toBe(true);
  expect(isSimilar({ cause }, { cause, namespace: 'pay', isGuess: true })).toBe(false);
});
