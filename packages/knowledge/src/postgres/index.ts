export { openKnowledge } from './catalog.ts';
export { embed } from './embeddings.ts';
export { forgetLearned, indexLearned } from './learned.ts';
export { embedMore, prepareVectors } from './vectors.ts';
export { type Filing, filingOf, removeDocuments, saveDocuments } from './write.ts';
