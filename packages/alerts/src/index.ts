export { type AlertEvent, type AlertSourceName, alertEventSchema, getAlertKey } from './alert-event.ts';
export { ALERTMANAGER_ALERTS_REQUEST } from './alertmanager-api.ts';
export { getEnvironmentLabel } from './environment.ts';
export { computeFingerprint, hideFingerprint, isHiddenFingerprint } from './fingerprint.ts';
export { HEARTBEAT_ALERT, isHeartbeatAlert } from './heartbeat.ts';
export { createInternalAlert } from './internal-alert.ts';
export { getLabel, type Labels } from './labels.ts';
export {
  compileMatchers,
  formatMatcher,
  type Matcher,
  matcherSchema,
  parseMatcher,
  splitMatchers,
  withClusterLabel,
} from './matchers.ts';
export { parseRuleExpression } from './promql-from-link.ts';
export { listRequiredTexts } from './required-texts.ts';
export { higherSeverity, isMoreSevere, SEVERITIES, type Severity, severitySchema } from './severity.ts';
export {
  type AlertSubject,
  alertSubjectSchema,
  describeSubject,
  findAlertNamespace,
  findAlertSubject,
  findServiceName,
  getGroupKey,
} from './subject.ts';
export { isInformational, isWatchdog } from './watchdog.ts';
export { findMappedWorkload } from './workload-mappings.ts';
