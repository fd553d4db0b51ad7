import { getLabel, type Labels } from './labels.ts';

const SPELLINGS = new Map([
  ['prod', 'production'],
  ['prd', 'production'],
  ['live', 'production'],
  ['stage', 'staging'],
  ['stg', 'staging'],
  ['dev', 'development'],
]);

/** The environment that an alert's labels name, in one spelling, or '' if they name none. */
export function getEnvironmentLabel(labels: Labels): string {
  const name = (getLabel(labels, 'env') || getLabel(labels, 'environment')).toLowerCase();
  return SPELLINGS.get(name) ?? name;
}
