import { createHmac } from 'node:crypto';
import { computeFingerprint } from '@dod/alerts';
import type { Config } from '@dod/config';
import { MINUTE_MS, Refusal, text } from '@dod/runtime';
import {
  coerceToLabels,
  coerceToString,
  getFirstNonEmptyField,
  isJsonObject,
  type JsonObject,
} from '../json-values.ts';
import { isSameSecret } from '../token-check.ts';
import type { AlertWebhookSource, RawAlert, RawAlertBatch, SignatureVerifier } from './alert-source.ts';
import { alertmanagerSource } from './alertmanager.ts';

const QUERY_FAILURES = new Map([
  ['DatasourceNoData', 'got no data'],
  ['DatasourceError', 'could not run the query'],
]);
const LEGACY_STATES = ['alerting', 'no_data', 'ok', 'paused', 'pending'];
const CLOCK_TOLERANCE = 5 * MINUTE_MS;

/** Grafana gives a failed query the rule's own severity and summary, although the rule's condition was never met. */
function asQueryFailure(rawAlert: RawAlert, failure: string, rule: string): RawAlert {
  const { summary, description, ...others } = rawAlert.annotations;
  const annotations = coerceToLabels({
    ...others,
    summary: `Grafana ${failure} for the rule ${rule}`.trim(),
    rule_summary: summary,
    rule_description: description,
  });
  return { ...rawAlert, annotations, highestSeverity: 'warning' };
}

function refineUnified(rawAlert: RawAlert, alert: JsonObject): RawAlert {
  const { alertname = '', rulename = '', instance } = rawAlert.labels;
  const annotations = coerceToLabels({
    dashboard_url: getFirstNonEmptyField(alert, ['panelURL', 'dashboardURL']),
    values: alert.values,
    ...rawAlert.annotations,
  });
  const refined = { ...rawAlert, annotations };
  const failure = QUERY_FAILURES.get(alertname);
  if (failure) return asQueryFailure(refined, failure, rulename);
  return alertname === 'TestAlert' && instance === 'Grafana' ? { ...refined, defaultSeverity: 'info' } : refined;
}

function readLegacy(rule: JsonObject, state: string): RawAlert | string {
  const name =
    getFirstNonEmptyField(rule, ['ruleName']) || getFirstNonEmptyField(rule, ['title']).replace(/^\[[\w ]+\] /, '');
  if (!name) return 'ruleName: expected the name of the rule';
  const matches = Array.isArray(rule.evalMatches) ? rule.evalMatches.filter(isJsonObject) : [];
  const rawAlert: RawAlert = {
    labels: { ...coerceToLabels(rule.tags), alertname: name },
    annotations: coerceToLabels({
      description: rule.message,
      values: matches.map(({ metric, value }) => `${coerceToString(metric)}=${coerceToString(value)}`).join(', '),
    }),
    // A rule is one alert, even if it is renamed or its tags change while it fires.
    fingerprint: rule.ruleId ? computeFingerprint(coerceToLabels({ orgId: rule.orgId, ruleId: rule.ruleId })) : '',
    status: state === 'ok' || state === 'paused' ? 'resolved' : 'firing',
    url: coerceToString(rule.ruleUrl),
    defaultSeverity: name === 'Test notification' ? 'info' : undefined,
  };
  return state === 'no_data' ? asQueryFailure(rawAlert, 'got no data', name) : rawAlert;
}

function isLegacy(body: unknown): body is JsonObject {
  return isJsonObject(body) && !('alerts' in body) && ['ruleId', 'ruleName', 'evalMatches'].some((key) => key in body);
}

function open(body: unknown): RawAlertBatch {
  if (isLegacy(body)) {
    const state = coerceToString(body.state).toLowerCase();
    if (!LEGACY_STATES.includes(state))
      throw new Refusal(
        'invalid',
        text(`state: expected ${LEGACY_STATES.join(', ')}`, `state：应为 ${LEGACY_STATES.join('、')} 之一`),
      );
    return { entries: state === 'pending' ? [] : [body], read: (rule) => readLegacy(rule, state) };
  }
  const batch = alertmanagerSource.open(body);
  return {
    ...batch,
    read(alert) {
      const rawAlert = batch.read(alert);
      return typeof rawAlert === 'string' ? rawAlert : refineUnified(rawAlert, alert);
    },
  };
}

function signature({ grafana: settings }: Config): SignatureVerifier | undefined {
  const { hmac_secret: secret, signature_header: header, timestamp_header: timestampHeader } = settings;
  if (secret === undefined) return undefined;
  return {
    header,
    isRequired: (body) => !isLegacy(body),
    verify(headers, bytes, now) {
      const hmac = createHmac('sha256', secret);
      if (timestampHeader) {
        const timestamp = coerceToString(headers[timestampHeader.toLowerCase()]);
        const isFresh = Math.abs(Number(timestamp) * 1000 - now.getTime()) <= CLOCK_TOLERANCE;
        if (!isFresh)
          throw new Refusal(
            'unauthenticated',
            text(
              `${timestampHeader}: expected Unix seconds within 5 minutes of now`,
              `${timestampHeader}：应为与当前时间相差不超过 5 分钟的 Unix 秒数`,
            ),
          );
        hmac.update(`${timestamp}:`);
      }
      if (!isSameSecret(coerceToString(headers[header.toLowerCase()]).toLowerCase(), hmac.update(bytes).digest('hex')))
        throw new Refusal(
          'unauthenticated',
          text(
            `${header}: the signature does not match grafana.hmac_secret`,
            `${header}：签名与 grafana.hmac_secret 不符`,
          ),
        );
    },
  };
}

export const grafanaSource: AlertWebhookSource = { name: 'grafana', open, signature };
