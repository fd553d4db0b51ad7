import { getLabelValue, type Labels, type Severity } from '@dod/alerts';
import { type Environment, environmentSchema, type ForceEscalateRule, type PolicyRuleCondition } from '@dod/config';
import { RE2JS } from 're2js';

/** What a rule's conditions can ask about one alert. A fact that is not known yet satisfies no condition. */
export interface AlertFactsForRules {
  name: string;
  labels: Labels;
  level: Severity;
  env: Environment;
  cluster: string;
  namespace?: string | null;
  workload?: string;
  cause?: string;
  confidence?: number;
  has_sop?: boolean;
}

type Value = string | number | boolean;

function readFact(facts: AlertFactsForRules, field: string): Value | undefined {
  if (field === 'service') return getLabelValue(facts.labels, 'service');
  if (field.startsWith('labels.')) return getLabelValue(facts.labels, field.slice('labels.'.length));
  return facts[field as Exclude<keyof AlertFactsForRules, 'labels'>] ?? undefined;
}

const patterns = new WeakMap<PolicyRuleCondition, RE2JS>();

function meetsCondition(condition: PolicyRuleCondition, facts: AlertFactsForRules): boolean {
  const { field, operator, value } = condition;
  const fact = readFact(facts, field);
  if (fact === undefined) return false;
  const text = (one: Value): string =>
    (field === 'env' && environmentSchema.safeParse(one).data) || String(one).toLowerCase();
  const equal = [value].flat().some((one) => text(one) === text(fact));
  const difference = fact === '' ? Number.NaN : Number(fact) - Number(value);

  switch (operator) {
    case 'eq':
    case 'in':
      return equal;
    case 'ne':
      return !equal;
    case 'contains':
      return text(fact).includes(String(value).toLowerCase());
    case 'matches': {
      const pattern = patterns.get(condition) ?? RE2JS.compile(String(value));
      patterns.set(condition, pattern);
      return pattern.matches(String(fact));
    }
    case 'gt':
      return difference > 0;
    case 'gte':
      return difference >= 0;
    case 'lt':
      return difference < 0;
    case 'lte':
      return difference <= 0;
  }
}

/** A rule matches when one alert satisfies all of its conditions. */
export function matchesRule(
  { conditions }: { conditions: PolicyRuleCondition[] },
  alerts: AlertFactsForRules[],
): boolean {
  return alerts.some((facts) => conditions.every((condition) => meetsCondition(condition, facts)));
}

export function findForceEscalateRule(
  rules: ForceEscalateRule[],
  alerts: AlertFactsForRules[],
): ForceEscalateRule | undefined {
  return rules.filter((rule) => matchesRule(rule, alerts)).sort((one, other) => one.priority - other.priority)[0];
}
