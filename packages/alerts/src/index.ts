export { type AlertEvent, type AlertSourceName, alertEventSchema, getAlertKey } from './alert-event.ts';
export { ALERTMANAGER_ALERTS_REQUEST } from './alertmanager-api.ts';
export { computeFingerprint } from './fingerprint.ts';
export { HEARTBEAT_ALERT, isHeartbeatAlert } from './heartbeat.ts';
export { createInternalAlert } from './internal-alert.ts';
export { getLabel, type Labels } from './labels.ts';
export { compileMatchers, formatMatcher, type Matcher, matcherSchema, parseMatcher } from './matchers.ts';
export { parseRuleExpression } from './rule-expression.ts';
export { higherSeverity, isMoreSevere, SEVERITIES, type Severity, severitySchema } from './severity.ts';
export {
  type AlertSubject,
  alertSubjectSchema,
  describeSubject,
  findAlertSubject,
  findServiceName,
  getGroupKey,
} from './subject.ts';
