import { compileMatchers, type Labels } from '@dod/alerts';
import { type Config, type Environment, findCluster, lineage, policyOf, type Team } from '@dod/config';

export interface Place {
  cluster: string;
  namespace?: string | null;
}

/** How closely `pattern` fits a name: 0 for not at all, and most for the name itself. `*` stands for any text. */
function fit(pattern: string, name: string): number {
  if (!pattern.includes('*')) return pattern === name ? Infinity : 0;
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop() ?? '';
  let at = first.length;
  for (const part of parts) {
    const found = name.indexOf(part, at);
    if (found < 0) return 0;
    at = found + part.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length ? pattern.length : 0;
}

function bestFit<T>(entries: [pattern: string, value: T][], name: string | null | undefined): T | undefined {
  let best: { fit: number; value?: T } = { fit: 0 };
  for (const [pattern, value] of name ? entries : []) {
    const closeness = fit(pattern, name ?? '');
    if (closeness > best.fit) best = { fit: closeness, value };
  }
  return best.value;
}

function teamsIn(config: Config, cluster: string): Team[] {
  return config.teams.filter(({ clusters }) => clusters?.includes(cluster) ?? true);
}

/** The team with authority over a place. It depends on the configuration alone, never on an alert's labels. */
export function owningTeam(config: Config, { cluster, namespace }: Place): Team | undefined {
  const claims = teamsIn(config, cluster).flatMap((team) =>
    team.namespaces.map((pattern): [string, Team] => [pattern, team]),
  );
  return bestFit(claims, namespace);
}

/** The team that hears about an alert: the owner of its place, or else the first whose matchers fit, sub-teams first. */
export function routedTeam(config: Config, place: Place, labels: Labels): Team | undefined {
  const owner = owningTeam(config, place);
  if (owner) return owner;
  const fitting = teamsIn(config, place.cluster).filter(
    ({ matchers }) => matchers.length > 0 && compileMatchers(matchers)(labels),
  );
  return fitting.find((team) => !fitting.some(({ parent }) => lineage(config.teams, parent).includes(team)));
}

/** Whatever the configuration does not place is production. */
export function environmentOf(config: Config, { cluster, namespace }: Place): Environment {
  const known = findCluster(config, cluster);
  return known ? (bestFit(Object.entries(known.namespaces), namespace) ?? known.environment) : 'production';
}

/** Nothing runs for an incident if the target's owner is in shadow, or the team that the incident was routed to. */
export function isShadowed(config: Config, owner: string | null, routed: string | null): boolean {
  return [owner, routed ?? owner].some((team) => policyOf(config, team).autonomy === 'shadow');
}
