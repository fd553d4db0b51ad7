export { type AgentState, agentStateSchema } from './agent-executor-state.ts';
export { applySignals, type IncidentUpdateResult, openIncident } from './apply-signals.ts';
export {
  hasWaitingPlan,
  type IncidentLifecycleFields,
  type IncidentNotification,
  type RequestedWorkKind,
  type ResolutionKind,
} from './incident.ts';
export type { IncidentQuery, IncidentRecord } from './incident-query.ts';
export type { IncidentSignal } from './incident-signals.ts';
export { awaitsDiagnosisRevision } from './rules/diagnosis-revisions.ts';
export { LIFECYCLE_LIMITS } from './time-limits.ts';
export {
  INCIDENT_STATES,
  type IncidentState,
  incidentStateSchema,
  isFixRunningState,
  isOpenState,
  isTransitionAllowed,
  OPEN_INCIDENT_STATES,
} from './transitions.ts';
