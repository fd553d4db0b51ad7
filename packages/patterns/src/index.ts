export { type Profile, profileOf, SIMILAR, similarity, type Traits } from './similarity.ts';
