export { openKnowledge } from './catalog.ts';
export { forgetLearned, indexLearned } from './learned.ts';
export { embedMore, prepareVectors } from './vectors.ts';
export { type Filing, filingOf, idOf, removeDocuments, saveDocuments } from './write.ts';
