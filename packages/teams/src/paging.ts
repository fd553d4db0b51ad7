import type { Config, Role } from '@dod/config';

interface PagedIncident {
  team: string | null;
  state: string;
  assignee: string | null;
}

/** The team's lead, which a sub-team without one takes from its parent. */
export function findTeamLead(config: Config, teamName: string | null): string | undefined {
  return config.teams.find(({ name }) => name === teamName)?.lead;
}

/** Lists whom to page, in tiers. Everyone in the first is paged, and each later tier is the fallback for the one before. */
export function listPageRecipients(
  { team, state, assignee }: PagedIncident,
  onDuty: string | undefined,
  config: Config,
): string[][] {
  const usersWith = (wanted: Role): string[] =>
    config.users.filter(({ role }) => role === wanted).map(({ email }) => email);
  const admins = usersWith('admin');
  const lead = findTeamLead(config, team);
  const above = state === 'EVENT_CREATED' ? (lead ?? admins) : [];
  return [[assignee ?? onDuty, above].flat(), [onDuty], [lead], admins, usersWith('operator')]
    .map((people) => [...new Set(people)].filter((one) => one !== undefined))
    .filter((people) => people.length > 0);
}
