import { compileMatchers, type Labels } from '@dod/alerts';
import { type Config, type Environment, findCluster, lineage, policyOf, type Team } from '@dod/config';
import { groupBy } from '@dod/runtime';

export interface Place {
  cluster: string;
  namespace?: string | null;
}

/** A test of names against a pattern in which `*` stands for any text. */
function wildcard(pattern: string): (name: string) => boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop() ?? '';
  return (name) => {
    if (!name.startsWith(first) || !name.endsWith(last)) return false;
    let at = first.length;
    for (const part of parts) {
      const found = name.indexOf(part, at);
      if (found < 0) return false;
      at = found + part.length;
    }
    return at <= name.length - last.length;
  };
}

type Fitting<T> = (name: string | null | undefined) => T[];

/** Gives the values whose patterns fit a name, the closest first: the name itself, and then the longest pattern. */
function byPattern<T>(entries: [pattern: string, value: T][]): Fitting<T> {
  const exact = groupBy(
    entries.filter(([pattern]) => !pattern.includes('*')),
    ([pattern]) => pattern,
  );
  const loose = entries
    .filter(([pattern]) => pattern.includes('*'))
    .sort(([one], [other]) => other.length - one.length)
    .map(([pattern, value]) => ({ fits: wildcard(pattern), value }));
  return (name) =>
    name
      ? [
          ...(exact.get(name) ?? []).map(([, value]) => value),
          ...loose.filter(({ fits }) => fits(name)).map(({ value }) => value),
        ]
      : [];
}

const isIn = (cluster: string, { clusters }: Team): boolean => clusters?.includes(cluster) ?? true;

/** Each new incident and each replayed decision asks, and there may be a thousand teams. */
const claims = new WeakMap<Team[], Fitting<Team>>();

/** The team with authority over a place. It depends on the configuration alone, never on an alert's labels. */
export function owningTeam({ teams }: Config, { cluster, namespace }: Place): Team | undefined {
  const claimants =
    claims.get(teams) ?? byPattern(teams.flatMap((team) => team.namespaces.map((one): [string, Team] => [one, team])));
  claims.set(teams, claimants);
  return claimants(namespace).find((team) => isIn(cluster, team));
}

/** The team that hears about an alert: the owner of its place, or else the first whose matchers fit, sub-teams first. */
export function routedTeam(config: Config, place: Place, labels: Labels): Team | undefined {
  const owner = owningTeam(config, place);
  if (owner) return owner;
  const fitting = config.teams.filter(
    (team) => team.matchers.length > 0 && isIn(place.cluster, team) && compileMatchers(team.matchers)(labels),
  );
  const above = new Set(fitting.flatMap(({ parent }) => lineage(config.teams, parent)));
  return fitting.find((team) => !above.has(team));
}

/** Whatever the configuration does not place is production. */
export function environmentOf(config: Config, { cluster, namespace }: Place): Environment {
  const known = findCluster(config, cluster);
  return known ? (byPattern(Object.entries(known.namespaces))(namespace)[0] ?? known.environment) : 'production';
}

/** Nothing runs for an incident if the target's owner is in shadow, or the team that the incident was routed to. */
export function isShadowed(config: Config, owner: string | null, routed: string | null): boolean {
  return [owner, routed ?? owner].some((team) => policyOf(config, team).autonomy === 'shadow');
}
