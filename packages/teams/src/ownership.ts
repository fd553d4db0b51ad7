import { compileMatchers, type Labels, withClusterLabel } from '@dod/alerts';
import {
  type Config,
  type Environment,
  findClusterConfig,
  listTeamAndAncestors,
  resolveTeamPolicy,
  type Team,
} from '@dod/config';
import { groupBy } from '@dod/runtime';
import { findTeamByName } from './members.ts';

export interface ClusterAndNamespace {
  cluster: string;
  namespace?: string | null;
}

/** A test of names against a pattern in which `*` stands for any text. */
function compileWildcard(pattern: string): (name: string) => boolean {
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

type PatternLookup<T> = (name: string | null | undefined) => T[];

/** Gives the values whose patterns fit a name, the closest first: the name itself, and then the longest pattern. */
function createPatternLookup<T>(entries: [pattern: string, value: T][]): PatternLookup<T> {
  const exact = groupBy(
    entries.filter(([pattern]) => !pattern.includes('*')),
    ([pattern]) => pattern,
  );
  const loose = entries
    .filter(([pattern]) => pattern.includes('*'))
    .sort(([one], [other]) => other.length - one.length)
    .map(([pattern, value]) => ({ fits: compileWildcard(pattern), value }));
  return (name) =>
    name
      ? [
          ...(exact.get(name) ?? []).map(([, value]) => value),
          ...loose.filter(({ fits }) => fits(name)).map(({ value }) => value),
        ]
      : [];
}

const coversCluster = (cluster: string, { clusters }: Team): boolean => clusters?.includes(cluster) ?? true;

/** Cached, since every new incident and replayed decision looks up its owner among up to a thousand teams. */
const claims = new WeakMap<Team[], PatternLookup<Team>>();

/** The team with authority over a place. It depends on the configuration alone, never on an alert's labels. */
export function findOwningTeam({ teams }: Config, { cluster, namespace }: ClusterAndNamespace): Team | undefined {
  const claimants =
    claims.get(teams) ??
    createPatternLookup(teams.flatMap((team) => team.namespaces.map((one): [string, Team] => [one, team])));
  claims.set(teams, claimants);
  return claimants(namespace).find((team) => coversCluster(cluster, team));
}

/**
 * The team that is notified of an alert: the owner of its location, or else the first whose matchers fit, sub-teams
 * first, or else the one that its `team` label names.
 */
export function findRoutedTeam(config: Config, place: ClusterAndNamespace, labels: Labels): Team | undefined {
  const owner = findOwningTeam(config, place);
  if (owner) return owner;
  const seen = withClusterLabel(labels, place.cluster);
  const fitting = config.teams.filter(
    (team) => team.matchers.length > 0 && coversCluster(place.cluster, team) && compileMatchers(team.matchers)(seen),
  );
  const above = new Set(fitting.flatMap(({ parent }) => listTeamAndAncestors(config.teams, parent)));
  const matched = fitting.find((team) => !above.has(team));
  if (matched || !labels.team) return matched;
  const named = findTeamByName(config, labels.team);
  return named && coversCluster(place.cluster, named) ? named : undefined;
}

/** A location that the configuration does not list counts as production. */
export function getEnvironment(config: Config, { cluster, namespace }: ClusterAndNamespace): Environment {
  const known = findClusterConfig(config, cluster);
  return known
    ? (createPatternLookup(Object.entries(known.namespaces))(namespace)[0] ?? known.environment)
    : 'production';
}

/** Nothing runs for an incident if the target's owner is in shadow, or the team that the incident was routed to. */
export function isInShadowMode(config: Config, owner: string | null, routed: string | null): boolean {
  return [owner, routed ?? owner].some((team) => resolveTeamPolicy(config, team).autonomy === 'shadow');
}
