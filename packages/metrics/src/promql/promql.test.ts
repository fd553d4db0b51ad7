import { expect, it } from '@jest/globals';
import { convertGrafanaRuleToPromql } from '../alerts/grafana-rule.ts';
import { parseAlertConditions } from '../alerts/rule-conditions.ts';
import { addLabelMatchers, toMatchers } from './add-label-matchers.ts';
import { parsePromql } from './parse.ts';
import { printPromql } from './print.ts';

it.each([
  ['sum(rate(x[5m] offset 1h)) by (a) # why', 'sum by (a) (rate(x{a="1"}[5m] offset 1h))'],
  ['sum without (a) (x)', 'sum without (a) (x)'],
  ['x / on (b) group_left (c) y', 'x{a="1"} / on (b) group_left (c) y'],
  ['x / scalar(y)', 'x{a="1"} / scalar(y)'],
  ['label_replace(x, "a", "$1", "b", "(.*)")', 'label_replace(x, "a", "$1", "b", "(.*)")'],
  [`{"a.b", c='say "hi"'}`, '{"a.b",c="say \\"hi\\"",a="1"}'],
])('narrows %s only where the label reaches the result', (query, narrowed) => {
  expect(printPromql(addLabelMatchers(parsePromql(query), toMatchers({ a: '1' })))).toBe(narrowed);
});

it.each([
  ['sum(total) > 1 and bad / total > 0.05', 'bad / total', '>'],
  ['on_call and on () hour() > 8 unless x', 'on_call', undefined],
  ['5 >= x', 'x', '<='],
  ['(x default 0) < 3', '(x default 0)', '<'],
])('finds what %s measures', (rule, measured, operator) => {
  const [first] = parseAlertConditions(rule);
  expect([printPromql(first.measured), first.comparison?.operator]).toEqual([measured, operator]);
});

it("writes Grafana's math as PromQL, and refuses steps that refer to each other", () => {
  const query = { refId: 'A', model: { expr: 'rate(x[$__rate_interval])' } };
  const math = (expression) => ({ condition: 'B', data: [query, { refId: 'B', model: { type: 'math', expression } }] });
  expect(convertGrafanaRuleToPromql(math('$A > 5'))).toBe('(rate(x[2m])) > 5');
  expect(() => convertGrafanaRuleToPromql(math('$B > 5'))).toThrow(/too many/);
});
