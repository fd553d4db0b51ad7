export { advance, type Change, openIncident } from './advance.ts';
export { type AgentWork, agentWork } from './agent.ts';
export { stateDiagram } from './diagram.ts';
export type { Announcement, HistoryEntry, Lifecycle, Request, Resolution } from './incident.ts';
export { LIMITS } from './limits.ts';
export type { IncidentOnRecord, IncidentQuery } from './record.ts';
export { awaitsRevision } from './rules/revisions.ts';
export type { Signal } from './signals.ts';
export {
  allows,
  isOpen,
  isRunning,
  OPEN_STATES,
  STATES,
  type State,
  state,
  TRANSITIONS,
  type Trigger,
} from './transitions.ts';
