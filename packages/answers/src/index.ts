export { answerFromRecord, isRecordQuery, isReportQuery } from './answer-from-record.ts';
export { consultRecord, interpretInConversation, listWordsToLookUp } from './consult-record.ts';
export {
  buildIncidentNameFilter,
  findIncidentsInPlace,
  type IncidentMatches,
  OPEN_UNLINKED_INCIDENT_SQL,
  queryIncidents,
  requireIncident,
} from './find-incidents.ts';
export { describePendingPlan, formatIncidentList } from './format-incidents.ts';
export { COMMAND_EXAMPLES, COMMAND_VERBS, formatChineseDuration, recordMessages } from './messages.ts';
export { describeOpenIncidents } from './open-incidents.ts';
export type { RecordAnswer, RecordContext } from './record-context.ts';
export { listRecordNames } from './record-names.ts';
export { renderReportExcerpt } from './report-excerpts.ts';
export { describeStoredDiagnosis } from './stored-diagnosis.ts';
