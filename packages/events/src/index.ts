export * from './catalog.ts';
export { type Broadcast, LANES, type Lane, laneOf, type Question, type Streamed, type Task } from './declare.ts';
export * from './dialogue.ts';
export * from './fix-request.ts';
export * from './knowledge.ts';
export * from './learning.ts';
export * from './questions.ts';
export * from './runs.ts';
