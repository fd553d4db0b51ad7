/** In the order in which they are offered a request: ingest is the hot path, and the console answers for the rest. */
export const SERVICE_NAMES = [
  'ingest',
  'correlate',
  'diagnose',
  'safety-audit',
  'executor',
  'notifier',
  'conversation',
  'learning',
  'console',
] as const;
export type ServiceName = (typeof SERVICE_NAMES)[number];
