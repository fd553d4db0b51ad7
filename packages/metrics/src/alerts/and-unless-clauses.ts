// A rule with `and` or `unless` may have begun to fire because of its other side.
import type { UnverifiedQuote } from '@dod/observations';
import type { Text } from '@dod/runtime';
import * as messages from '../messages/alerts.ts';
import { formatValue } from '../messages/values.ts';
import { parsePromql } from '../promql/parse.ts';
import { type Expr, listSelectors } from '../promql/syntax.ts';
import { type Guard, listGuards } from './conditions.ts';
import { type AlertContext, getSampleTime, type Measurement, measureCondition } from './measure.ts';
import { chooseUnit } from './units.ts';

const MAX_GUARDS = 2;

export interface ChangedGuard {
  says: Text;
  quotes: UnverifiedQuote[];
}

/** The first other side that came to hold in a step. Another window over the same metric would only repeat the alert. */
export async function findChangedGuard(
  context: AlertContext,
  expression: string,
  { measured, series }: Measurement,
  expand: (expr: Expr) => Expr,
): Promise<ChangedGuard | undefined> {
  const listNames = (expr: Expr): string[] => listSelectors(expand(expr)).map(({ name }) => name);
  const explained = new Set(listNames(measured));

  async function read({ matching, ...guard }: Guard): Promise<ChangedGuard | undefined> {
    const shared = Object.entries(series.labels).filter(
      ([label]) => !matching || matching.labels.includes(label) === matching.isOn,
    );
    const found = await measureCondition(guard, Object.fromEntries(shared), {
      ...context,
      name: `${context.name}/guard`,
    });
    if (found?.history?.shape !== 'step') return undefined;
    const { usual = 0, onset } = found.history;
    const unit = chooseUnit(guard.measured, found.threshold);
    const history = messages.changedAtMessage(
      formatValue(usual, unit),
      getSampleTime(found.series, onset),
      context.now,
    );
    return {
      says: messages.guardChangedMessage(
        listSelectors(guard.measured)[0]?.name ?? '',
        formatValue(found.value, unit),
        history,
      ),
      quotes: [found.series.query, found.series.quote],
    };
  }

  const rule = parsePromql(expression);
  const guards = (rule ? listGuards(rule) : []).filter((one) =>
    listNames(one.measured).some((name) => !explained.has(name)),
  );
  return (await Promise.all(guards.slice(0, MAX_GUARDS).map(read))).find(Boolean);
}
