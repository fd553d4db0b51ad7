export { type AgentWork, agentWork } from './agent-state.ts';
export { applySignals, type IncidentChange, openIncident } from './apply-signals.ts';
export type { Announcement, LifecycleFields, Resolution, WorkRequest } from './incident.ts';
export type { IncidentOnRecord, IncidentQuery } from './incident-query.ts';
export { awaitsRevision } from './rules/revisions.ts';
export type { Signal } from './signals.ts';
export { LIMITS } from './time-limits.ts';
export {
  allows,
  isOpen,
  OPEN_STATES,
  STATES,
  type State,
  state,
} from './transitions.ts';
