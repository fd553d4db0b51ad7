export * from './catalog.ts';
export { type Broadcast, LANES, type Lane, laneOf, type Question, type Task } from './declare.ts';
