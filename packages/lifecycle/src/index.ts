export { advance, type Change, openIncident } from './advance.ts';
export { type AgentWork, agentWork } from './agent.ts';
export type { Announcement, Lifecycle, Request, Resolution } from './incident.ts';
export { LIMITS } from './limits.ts';
export type { IncidentOnRecord, IncidentQuery } from './record.ts';
export { awaitsRevision } from './rules/revisions.ts';
export type { Signal } from './signals.ts';
export {
  allows,
  isOpen,
  OPEN_STATES,
  STATES,
  type State,
  state,
} from './transitions.ts';
