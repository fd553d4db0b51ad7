export { expressionIn } from './expression.ts';
export { fingerprintOf } from './fingerprint.ts';
export { type Labels, labelOf } from './labels.ts';
export { compileMatchers, formatMatcher, type Matcher, matcherText, parseMatcher } from './matchers.ts';
export { alertKey, type Notice, notice, type Source } from './notice.ts';
export { ownNotice } from './own-notice.ts';
export { isPulse, PULSE } from './pulse.ts';
export { higherSeverity, outranks, SEVERITIES, type Severity, severity } from './severity.ts';
export { describeSubject, groupOf, type Subject, serviceOf, subject, subjectOf } from './subject.ts';
