export { type AgentState, agentStateSchema } from './agent-state.ts';
export { applySignals, type IncidentChange, openIncident } from './apply-signals.ts';
export {
  type Announcement,
  hasWaitingPlan,
  type LifecycleFields,
  type Resolution,
  type WorkRequest,
} from './incident.ts';
export type { IncidentQuery, IncidentRecord } from './incident-query.ts';
export { awaitsRevision } from './rules/revisions.ts';
export type { Signal } from './signals.ts';
export { LIFECYCLE_LIMITS } from './time-limits.ts';
export {
  INCIDENT_STATES,
  type IncidentState,
  incidentStateSchema,
  isOpen,
  isRunning,
  isTransitionAllowed,
  OPEN_STATES,
} from './transitions.ts';
