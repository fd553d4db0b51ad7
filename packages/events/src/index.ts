export {
  type BusBroadcast,
  type BusRequest,
  type BusTask,
  type StreamingRequest,
  severityToPriority,
  TASK_PRIORITIES,
  type TaskPriority,
} from './define-bus-messages.ts';
export * from './incidents.ts';
export * from './knowledge-sync.ts';
export * from './learning.ts';
export * from './on-call.ts';
export * from './procedure-runs.ts';
export * from './questions.ts';
export * from './run-dialogue.ts';
