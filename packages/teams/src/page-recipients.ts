import { type Config, type Role, resolveTeamPolicy } from '@dod/config';
import type { OnCallEmailsByLevel } from './on-call-lookup.ts';

interface PagedIncident {
  team: string | null;
  state: string;
  assignee: string | null;
  escalationStep: number;
}

/** The team's lead, which a sub-team without one takes from its parent. */
export function findTeamLead(config: Config, teamName: string | null): string | undefined {
  return config.teams.find(({ name }) => name === teamName)?.lead;
}

/**
 * Lists whom to page, in tiers. Everyone in the first is paged: the people of each step that the escalation has reached.
 * Each later tier is the fallback for the one before.
 */
export function listPageRecipients(
  { team, state, assignee, escalationStep }: PagedIncident,
  { primary, secondary }: OnCallEmailsByLevel,
  config: Config,
): string[][] {
  const usersWith = (wanted: Role): string[] =>
    config.users.filter(({ role }) => role === wanted).map(({ email }) => email);
  const admins = usersWith('admin');
  const lead = findTeamLead(config, team);
  const groups = new Map(Object.entries({ primary, secondary, lead: lead ?? admins, admins }));
  const steps = resolveTeamPolicy(config, team).escalation.map(({ notify }) =>
    notify.flatMap((name) => (groups.has(name) ? (groups.get(name) ?? []) : name)),
  );
  const reached = state === 'EVENT_CREATED' ? steps.length : escalationStep + 1;
  const paged = [assignee ?? steps[0] ?? [], ...steps.slice(1, reached)].flat();
  const later = steps.slice(reached);
  return [paged, steps[0] ?? [], ...later, [primary], [lead], admins, usersWith('operator')]
    .map((people) => [...new Set(people)].filter((one) => one !== undefined))
    .filter((people) => people.length > 0);
}
