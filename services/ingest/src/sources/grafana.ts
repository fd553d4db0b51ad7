import { createHmac } from 'node:crypto';
import { fingerprintOf } from '@dod/alerts';
import type { Config } from '@dod/config';
import { MINUTE, Refusal, text } from '@dod/runtime';
import { isSameSecret } from '../credentials.ts';
import { type Fields, firstText, isFields, labelsOf, textOf } from '../values.ts';
import { alertmanager } from './alertmanager.ts';
import type { AlertSource, Batch, Sighting, Signature } from './source.ts';

const QUERY_TROUBLE = new Map([
  ['DatasourceNoData', 'got no data'],
  ['DatasourceError', 'could not run the query'],
]);
const LEGACY_STATES = ['alerting', 'no_data', 'ok', 'paused', 'pending'];
const CLOCK_TOLERANCE = 5 * MINUTE;

/** Grafana lends such an alert the rule's own severity and wording, though the rule's condition was never seen. */
function asQueryTrouble(sighting: Sighting, trouble: string, rule: string): Sighting {
  const { summary, description, ...others } = sighting.annotations;
  const annotations = labelsOf({
    ...others,
    summary: `Grafana ${trouble} for the rule ${rule}`.trim(),
    rule_summary: summary,
    rule_description: description,
  });
  return { ...sighting, annotations, highestSeverity: 'warning' };
}

function refineUnified(sighting: Sighting, alert: Fields): Sighting {
  const { alertname = '', rulename = '', instance } = sighting.labels;
  const annotations = labelsOf({
    dashboard_url: firstText(alert, ['panelURL', 'dashboardURL']),
    values: alert.values,
    ...sighting.annotations,
  });
  const refined = { ...sighting, annotations };
  const trouble = QUERY_TROUBLE.get(alertname);
  if (trouble) return asQueryTrouble(refined, trouble, rulename);
  return alertname === 'TestAlert' && instance === 'Grafana' ? { ...refined, usualSeverity: 'info' } : refined;
}

function readLegacy(rule: Fields, state: string): Sighting | string {
  const name = firstText(rule, ['ruleName']) || firstText(rule, ['title']).replace(/^\[[\w ]+\] /, '');
  if (!name) return 'ruleName: expected the name of the rule';
  const matches = Array.isArray(rule.evalMatches) ? rule.evalMatches.filter(isFields) : [];
  const sighting: Sighting = {
    labels: { ...labelsOf(rule.tags), alertname: name },
    annotations: labelsOf({
      description: rule.message,
      values: matches.map(({ metric, value }) => `${textOf(metric)}=${textOf(value)}`).join(', '),
    }),
    // A rule is one alert, even if it is renamed or its tags change while it fires.
    fingerprint: rule.ruleId ? fingerprintOf(labelsOf({ orgId: rule.orgId, ruleId: rule.ruleId })) : '',
    status: state === 'ok' || state === 'paused' ? 'resolved' : 'firing',
    url: textOf(rule.ruleUrl),
    usualSeverity: name === 'Test notification' ? 'info' : undefined,
  };
  return state === 'no_data' ? asQueryTrouble(sighting, 'got no data', name) : sighting;
}

function isLegacy(body: unknown): body is Fields {
  return isFields(body) && !('alerts' in body) && ['ruleId', 'ruleName', 'evalMatches'].some((key) => key in body);
}

function open(body: unknown): Batch {
  if (isLegacy(body)) {
    const state = textOf(body.state).toLowerCase();
    if (!LEGACY_STATES.includes(state))
      throw new Refusal(
        'invalid',
        text(`state: expected ${LEGACY_STATES.join(', ')}`, `state：应为 ${LEGACY_STATES.join('、')} 之一`),
      );
    return { entries: state === 'pending' ? [] : [body], read: (rule) => readLegacy(rule, state) };
  }
  const batch = alertmanager.open(body);
  return {
    ...batch,
    read(alert) {
      const sighting = batch.read(alert);
      return typeof sighting === 'string' ? sighting : refineUnified(sighting, alert);
    },
  };
}

function signature({ grafana: settings }: Config): Signature | undefined {
  const { hmac_secret: secret, signature_header: header, timestamp_header: timestampHeader } = settings;
  if (secret === undefined) return undefined;
  return {
    header,
    isRequired: (body) => !isLegacy(body),
    verify(headers, bytes, now) {
      const hmac = createHmac('sha256', secret);
      if (timestampHeader) {
        const timestamp = textOf(headers[timestampHeader.toLowerCase()]);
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
      if (!isSameSecret(textOf(headers[header.toLowerCase()]).toLowerCase(), hmac.update(bytes).digest('hex')))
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

export const grafana: AlertSource = { name: 'grafana', open, signature };
