// Finds the PromQL of an alert: in its link, in Grafana, or among the server's rules.
import { extractPromqlFromLink } from '@dod/alerts';
import type { ClusterAlert } from '@dod/cluster';
import { combineSignalWithTimeout, errorMessage, type Text } from '@dod/runtime';
import type { MetricEvidenceRequest } from '../evidence-source.ts';
import * as messages from '../messages/read-failures.ts';
import { QUERY_TIMEOUT_MS } from '../prometheus/limits.ts';
import type { PrometheusRule } from '../prometheus/types.ts';
import { findGrafanaRuleId, readGrafanaRule } from './grafana-rule.ts';

/** Rules share a name when they differ in severity. A label that is a template matches any value. */
export const findAlertingRules = ({ labels }: ClusterAlert, rules: PrometheusRule[]): PrometheusRule[] =>
  rules.filter(
    (rule) =>
      rule.type === 'alerting' &&
      rule.name === labels.alertname &&
      Object.entries(rule.labels ?? {}).every(
        ([name, value]) => value.includes('{{') || (labels[name] ?? value) === value,
      ),
  );

export async function findRuleExpression(
  alert: ClusterAlert,
  { prometheus, settings, recording, redact, signal }: MetricEvidenceRequest,
): Promise<{ expression?: string | undefined; limitation?: Text }> {
  const linked = alert.expression || extractPromqlFromLink(alert.generatorURL ?? '');
  if (linked) return { expression: linked };

  const name = alert.labels.alertname ?? 'alert';
  const id = findGrafanaRuleId(alert.generatorURL);
  if (id === undefined) {
    const queries = findAlertingRules(alert, (await prometheus?.rules()) ?? []).map(({ query }) => query);
    if (queries.length === 0 && /\/vmalert\/alert\b/.test(alert.generatorURL ?? ''))
      return { limitation: messages.ruleNotFoundMessage(name) };
    return { expression: queries.length > 1 ? queries.map((query) => `(${query})`).join(' or ') : queries[0] };
  }
  const url = settings?.grafana.url;
  if (!settings || !url) return recording ? {} : { limitation: messages.grafanaNotConfiguredMessage(name) };
  try {
    return {
      expression: redact(
        await readGrafanaRule({ ...settings.grafana, url }, id, combineSignalWithTimeout(signal, QUERY_TIMEOUT_MS)),
      ),
    };
  } catch (error) {
    return { limitation: messages.grafanaFailedMessage(name, redact(errorMessage(error))) };
  }
}
