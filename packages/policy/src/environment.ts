import { type Labels, labelOf } from '@dod/alerts';
import { type Config, type Environment, environment } from '@dod/config';
import { getEnvironment, type Place } from '@dod/teams';

const BY_RISK: Environment[] = ['development', 'staging', 'production'];

/** The configured environment of the places. An alert's `env` label can raise it, and can never lower it. */
export function riskiestEnvironment(config: Config, places: Place[], labelSets: Labels[]): Environment {
  const configured = places.map((place) => getEnvironment(config, place));
  if (configured.length === 0 || configured.includes('production')) return 'production';
  const claimed = labelSets.map(
    (labels) => environment.safeParse(labelOf(labels, 'env') || labelOf(labels, 'environment')).data,
  );
  return BY_RISK.findLast((one) => configured.includes(one) || claimed.includes(one)) ?? 'production';
}
