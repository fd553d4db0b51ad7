import { getLabelValue, type Labels } from '@dod/alerts';
import { type Config, type Environment, environmentSchema } from '@dod/config';
import { type ClusterAndNamespace, getEnvironment } from '@dod/teams';

const BY_RISK: Environment[] = ['development', 'staging', 'production'];

/** The configured environment of the places. An alert's `env` label can raise it, and can never lower it. */
export function riskiestEnvironment(config: Config, places: ClusterAndNamespace[], labelSets: Labels[]): Environment {
  const configured = places.map((place) => getEnvironment(config, place));
  if (configured.length === 0 || configured.includes('production')) return 'production';
  const claimed = labelSets.map(
    (labels) => environmentSchema.safeParse(getLabelValue(labels, 'env') || getLabelValue(labels, 'environment')).data,
  );
  return BY_RISK.findLast((one) => configured.includes(one) || claimed.includes(one)) ?? 'production';
}
