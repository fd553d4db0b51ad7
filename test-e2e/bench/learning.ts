import { measureSimilarity } from '../learning/measure-similarity.ts';

console.log(measureSimilarity());
