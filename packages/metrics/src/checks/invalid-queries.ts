import type { MetricCheck } from '@dod/config';
import { parsePromql } from '../promql/parse.ts';

/** The keys, within `metric_checks`, of the queries that are not PromQL. */
export function listInvalidCheckQueries(checks: MetricCheck[]): string[] {
  return checks.flatMap(({ questions }, checkIndex) =>
    questions.flatMap(({ query, values = {} }, index) =>
      [['query', query], ...Object.entries(values).map(([name, one]) => [`values.${name}`, one])]
        .filter(([, expression = '']) => !parsePromql(expression))
        .map(([key]) => `metric_checks[${checkIndex}].questions[${index}].${key}`),
    ),
  );
}
