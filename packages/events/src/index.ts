export {
  type Broadcast,
  type BusRequest,
  LANES,
  type Lane,
  laneOf,
  type StreamingRequest,
  type Task,
} from './define.ts';
export * from './fix-request.ts';
export * from './incidents.ts';
export * from './knowledge.ts';
export * from './learning.ts';
export * from './questions.ts';
export * from './run-dialogue.ts';
export * from './runs.ts';
