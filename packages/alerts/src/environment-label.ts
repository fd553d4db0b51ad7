import { getLabelValue, type Labels } from './labels.ts';

/** The last two are OpenTelemetry's attributes, as Prometheus names them. */
const LABELS = [
  'env',
  'environment',
  'Env',
  'Environment',
  'ENV',
  'deployment_environment',
  'deployment_environment_name',
];

const SPELLINGS = new Map([
  ['prod', 'production'],
  ['prd', 'production'],
  ['live', 'production'],
  ['stage', 'staging'],
  ['stg', 'staging'],
  ['dev', 'development'],
]);

/** The environment that an alert's labels name, in one spelling, or '' if they name none. */
export function getAlertEnvironment(labels: Labels): string {
  const label = LABELS.find((one) => getLabelValue(labels, one) !== '');
  const name = label ? getLabelValue(labels, label).toLowerCase() : '';
  return SPELLINGS.get(name) ?? name;
}
