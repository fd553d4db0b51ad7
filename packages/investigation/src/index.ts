export { investigate } from './investigate.ts';
export { formatRunbookCitation, formatSimilarIncident } from './messages/citations.ts';
export { truncateEnd } from './messages/format.ts';
export {
  formatCallPathLines,
  formatChange,
  formatChartLines,
  formatLogSummaryLines,
  listTimelineChanges,
} from './render/context-sections.ts';
export { renderReportMarkdown } from './render/markdown.ts';
export { createEmptyReport, summarizeReport } from './render/summary.ts';
export { renderReportForTerminal } from './render/terminal.ts';
export type { InvestigationRequest, InvestigationResult } from './types/investigation.ts';
export type { StoredLogRequest, StoredLogSearcher } from './types/logs.ts';
export type {
  Finding,
  KnowledgeCitations,
  ModelActivity,
  ModelDiagnosis,
  Report,
  ReportContext,
  ReportResourceRef,
  TimelineChange,
} from './types/report.ts';
export { MAX_ROOT_CAUSE_LENGTH, reportSchema } from './types/report.ts';
