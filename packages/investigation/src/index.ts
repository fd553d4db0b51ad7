export { investigate } from './investigate.ts';
export { formatRunbookCitation, formatSimilarIncident } from './messages/citations.ts';
export { truncateEnd } from './messages/format.ts';
export { formatChange, listCallPathLines, listChartLines, listLogLines, listTimeline } from './render/context.ts';
export { renderMarkdown } from './render/markdown.ts';
export { createEmptyReport, summarizeReport } from './render/summary.ts';
export { renderReport } from './render/terminal.ts';
export type { Investigation, InvestigationRequest } from './types/investigation.ts';
export type { LogStore, StoredLogRequest } from './types/logs.ts';
export type {
  Change,
  Citations,
  Finding,
  ModelActivity,
  ModelDiagnosis,
  Report,
  ReportContext,
  Resource,
} from './types/report.ts';
export { MAX_ROOT_CAUSE_LENGTH, reportSchema } from './types/report.ts';
