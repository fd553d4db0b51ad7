export { type Attempt, type FixRecord, fixKey, recordsOf } from './fixes.ts';
export { endsAlone, type Recommendation, recommend } from './recommend.ts';
export { profileOf, SIMILAR, similarity, type Traits } from './similarity.ts';
