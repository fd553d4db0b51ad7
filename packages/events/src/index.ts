export {
  type Broadcast,
  type BusRequest,
  PRIORITIES,
  type Priority,
  type StreamingRequest,
  severityToPriority,
  type Task,
} from './define.ts';
export * from './fix-request.ts';
export * from './incidents.ts';
export * from './knowledge.ts';
export * from './learning.ts';
export * from './on-call.ts';
export * from './questions.ts';
export * from './run-dialogue.ts';
export * from './runs.ts';
