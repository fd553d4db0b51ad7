export { type AlertEvent, type AlertSourceName, alertEventSchema, getAlertKey } from './alert-event.ts';
export {
  type AlertSubject,
  alertSubjectSchema,
  findAlertNamespace,
  findAlertSubject,
  findServiceName,
  formatAlertSubject,
  getAlertGroupKey,
} from './alert-subject.ts';
export { ALERTMANAGER_ALERTS_REQUEST } from './alertmanager-api.ts';
export { getAlertEnvironment } from './environment-label.ts';
export { computeFingerprint, isRedactedFingerprint, toRedactedFingerprint } from './fingerprint.ts';
export { HEARTBEAT_ALERT, isHeartbeatAlert } from './heartbeat.ts';
export { createInternalAlert } from './internal-alert.ts';
export {
  compileMatchers,
  formatMatcher,
  type LabelMatcher,
  labelMatcherTextSchema,
  parseMatcher,
  splitMatchers,
  withClusterLabel,
} from './label-matchers.ts';
export { getLabelValue, type Labels } from './labels.ts';
export { listMatcherRequiredSubstrings } from './matcher-substrings.ts';
export { extractPromqlFromLink } from './promql-from-link.ts';
export { higherSeverity, isMoreSevere, SEVERITIES, type Severity, severitySchema } from './severity.ts';
export { isInformationalAlert, isWatchdogAlert } from './watchdog.ts';
export { findMappedWorkload } from './workload-mappings.ts';
