export { investigate } from './investigate.ts';
export { formatRunbookCitation, formatSimilarIncident } from './messages/citations.ts';
export { truncateEnd } from './messages/format.ts';
export { FINDING_SEVERITY_LABELS } from './messages/report.ts';
export { getFindingSeverity, isCriticalAlert } from './ranking/finding-severity.ts';
export {
  formatCallPathLines,
  formatChange,
  formatChartLines,
  formatLogSummaryLines,
  listTimelineChanges,
} from './render/context-sections.ts';
export { renderReportMarkdown } from './render/markdown.ts';
export { createEmptyReport, summarizeReport, withReportSummary } from './render/summary.ts';
export { renderReportForTerminal } from './render/terminal.ts';
export type { InvestigationRequest, InvestigationResult } from './types/investigation.ts';
export type { StoredLogRequest, StoredLogSearcher } from './types/logs.ts';
export type {
  Finding,
  FindingSeverity,
  KnowledgeCitations,
  ModelActivity,
  ModelDiagnosis,
  Report,
  ReportContext,
  ReportResourceRef,
  TimelineChange,
} from './types/report.ts';
export { FINDING_SEVERITIES, MAX_ROOT_CAUSE_LENGTH, reportSchema } from './types/report.ts';
