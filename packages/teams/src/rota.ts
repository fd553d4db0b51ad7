import type { Team } from '@dod/config';

/** The email of whoever is on duty for the team, if it has a rota. A later override wins over an earlier one. */
export function onDuty(team: Team | undefined, at: Date): string | undefined {
  if (!team?.rota) return undefined;
  const { members, start, shift, overrides } = team.rota;
  const time = at.getTime();
  const override = overrides.findLast(({ starts_at, ends_at }) => starts_at <= time && time < ends_at);
  return override?.email ?? members.at(Math.floor((time - start) / shift) % members.length);
}
