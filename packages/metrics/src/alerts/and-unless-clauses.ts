// A rule with `and` or `unless` may have begun to fire because of its other side.
import type { UnverifiedQuote } from '@dod/observations';
import type { Text } from '@dod/runtime';
import * as messages from '../messages/alerts.ts';
import { formatMetricValue } from '../messages/format-values.ts';
import { parsePromql } from '../promql/parse.ts';
import { listSelectors, type PromqlExpr } from '../promql/syntax-tree.ts';
import { inferUnitWithThreshold } from './infer-unit.ts';
import {
  type AlertAnalysisContext,
  type ConditionMeasurement,
  getSampleTime,
  measureCondition,
} from './measure-condition.ts';
import { type AndUnlessClause, listAndUnlessClauses } from './rule-conditions.ts';

const MAX_GUARDS = 2;

export interface ChangedAndUnlessClause {
  says: Text;
  quotes: UnverifiedQuote[];
}

/** The first other side that came to hold in a step. Another window over the same metric would only repeat the alert. */
export async function findChangedAndUnlessClause(
  context: AlertAnalysisContext,
  expression: string,
  { measured, series }: ConditionMeasurement,
  expand: (expr: PromqlExpr) => PromqlExpr,
): Promise<ChangedAndUnlessClause | undefined> {
  const listNames = (expr: PromqlExpr): string[] => listSelectors(expand(expr)).map(({ name }) => name);
  const explained = new Set(listNames(measured));

  async function read({ matching, ...guard }: AndUnlessClause): Promise<ChangedAndUnlessClause | undefined> {
    const shared = Object.entries(series.labels).filter(
      ([label]) => !matching || matching.labels.includes(label) === matching.isOn,
    );
    const found = await measureCondition(guard, Object.fromEntries(shared), {
      ...context,
      name: `${context.name}/guard`,
    });
    if (found?.history?.shape !== 'step') return undefined;
    const { usual = 0, onset } = found.history;
    const unit = inferUnitWithThreshold(guard.measured, found.threshold);
    const history = messages.changedAtMessage(
      formatMetricValue(usual, unit),
      getSampleTime(found.series, onset),
      context.now,
    );
    return {
      says: messages.andUnlessClauseChangedMessage(
        listSelectors(guard.measured)[0]?.name ?? '',
        formatMetricValue(found.value, unit),
        history,
      ),
      quotes: [found.series.query, found.series.quote],
    };
  }

  const rule = parsePromql(expression);
  const guards = (rule ? listAndUnlessClauses(rule) : []).filter((one) =>
    listNames(one.measured).some((name) => !explained.has(name)),
  );
  return (await Promise.all(guards.slice(0, MAX_GUARDS).map(read))).find(Boolean);
}
