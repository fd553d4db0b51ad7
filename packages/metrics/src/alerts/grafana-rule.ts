// A Grafana-managed rule is a list of queries and of Grafana's own steps. This reads one, and writes it as PromQL.
import type { MetricDiagnosisSettings } from '@dod/config';
import { sendRequestOrThrow } from '@dod/runtime';
import * as z from 'zod';

const MAX_STEPS = 8;
const RULE_LINK = /\/alerting\/(?:grafana\/)?([\w-]+)\/(?:view|edit)\b/;

const conditionSchema = z.object({
  evaluator: z.object({ type: z.string(), params: z.array(z.number()) }),
  operator: z.object({ type: z.string() }).optional(),
  query: z.object({ params: z.array(z.string()) }).optional(),
  reducer: z.object({ type: z.string() }).optional(),
});
const stepSchema = z.object({
  refId: z.string(),
  relativeTimeRange: z.object({ from: z.number() }).optional(),
  model: z.object({
    expr: z.string().optional(),
    instant: z.boolean().optional(),
    type: z.string().optional(),
    expression: z.string().optional(),
    reducer: z.string().optional(),
    conditions: z.array(conditionSchema).optional().catch(undefined),
  }),
});
const ruleSchema = z.object({ condition: z.string(), data: z.array(stepSchema) });
type GrafanaRule = z.infer<typeof ruleSchema>;

const REDUCERS: Record<string, string> = { mean: 'avg', avg: 'avg', max: 'max', min: 'min', sum: 'sum' };
const OPERATORS: Record<string, string> = { gt: '>', lt: '<', gte: '>=', lte: '<=', eq: '==', ne: '!=' };

function writeComparison(
  value: string,
  { type, params: [first, second] }: z.infer<typeof conditionSchema>['evaluator'],
): string {
  const inclusive = type.endsWith('_included') ? '=' : '';
  if (type.startsWith('within_range')) return `(${value}) >${inclusive} ${first} <${inclusive} ${second}`;
  if (type.startsWith('outside_range'))
    return `(${value}) <${inclusive} ${first} or (${value}) >${inclusive} ${second}`;
  return type === 'no_value' ? `absent(${value})` : `(${value}) ${OPERATORS[type] ?? type} ${first}`;
}

export function convertGrafanaRuleToPromql({ condition, data }: GrafanaRule): string {
  let steps = 0;
  const findStep = (id: string | undefined): GrafanaRule['data'][number] | undefined =>
    data.find(({ refId }) => refId === id);

  function reduce(id: string | undefined, reducer = 'last'): string {
    const { model, relativeTimeRange } = findStep(id) ?? {};
    const name = !model?.instant && REDUCERS[reducer];
    return name ? `${name}_over_time((${convert(id)})[${relativeTimeRange?.from || 600}s:30s])` : convert(id);
  }

  function convert(id: string | undefined): string {
    const step = findStep(id);
    if (!step || ++steps > MAX_STEPS * 2) throw new Error(`its step ${id} is missing, or the steps are too many`);
    const { expr, type, expression = '', reducer, conditions = [] } = step.model;
    const seconds = String(step.relativeTimeRange?.from || 600);
    if (expr) {
      return expr
        .replace(/\$\{?__range_s\b\}?/g, seconds)
        .replace(/\$\{?__range\b\}?/g, `${seconds}s`)
        .replace(/\$\{?__(?:rate_)?interval\b\}?/g, '2m');
    }
    const input = expression.replace(/^\$/, '');
    if (type === 'reduce') return reduce(input, reducer);
    if (type === 'resample') return convert(input);
    if (type === 'threshold' && conditions[0]) return writeComparison(convert(input), conditions[0].evaluator);
    if (type === 'math') {
      const logical = expression.replaceAll('&&', ' and ').replaceAll('||', ' or ').replaceAll('**', '^');
      return logical.replace(
        /\$(?:\{([^}]+)\}|(\w+))/g,
        (_, long?: string, short?: string) => `(${convert(long ?? short)})`,
      );
    }
    if (type !== 'classic_conditions') throw new Error(`its step ${id} is not a Prometheus query`);
    return conditions
      .map(({ evaluator, operator, query, reducer: how }, index) => {
        const joiner = index === 0 ? '' : operator?.type === 'or' ? ' or ' : ' and on () ';
        return `${joiner}(${writeComparison(reduce(query?.params[0], how?.type), evaluator)})`;
      })
      .join('');
  }

  return convert(condition);
}

export const findGrafanaRuleId = (link: string | undefined): string | undefined => RULE_LINK.exec(link ?? '')?.[1];

/** Only the configured Grafana is asked, never the host in an alert's link. */
export async function readGrafanaRule(
  { url, token, org_id }: MetricDiagnosisSettings['grafana'] & { url: string },
  id: string,
  signal: AbortSignal,
): Promise<string> {
  const headers = { 'x-grafana-org-id': String(org_id) };
  const response = await sendRequestOrThrow({
    url,
    path: `/api/v1/provisioning/alert-rules/${id}`,
    token,
    headers,
    signal,
  });
  const { data: rule } = ruleSchema.safeParse(response.json());
  if (!rule) throw new Error('its answer is not an alert rule');
  return convertGrafanaRuleToPromql(rule);
}
