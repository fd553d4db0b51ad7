import { type Config, listTeamAndAncestors, type Team } from '@dod/config';
import { DAY_MS, Refusal, text } from '@dod/runtime';
import * as z from 'zod';
import { isTeamMember } from './members.ts';
import { type Principal, requireRole } from './roles.ts';
import type { Rota } from './rota.ts';

export const ON_CALL_LEVELS = ['primary', 'secondary'] as const;
export type OnCallLevel = (typeof ON_CALL_LEVELS)[number];

/** Puts a person on duty for a while, in place of whoever the team's rota or look-up names. */
export interface OnCallOverride {
  id: number;
  team: string;
  level: OnCallLevel;
  email: string;
  startsAt: Date;
  endsAt: Date;
}

const LONGEST_DAYS = 90;

export function getRota(team: Team, level: OnCallLevel): Rota | undefined {
  return level === 'primary' ? team.rota : team.secondary;
}

/** Picks a team's own overrides, and those of each ancestor whose rota it shares. */
export function selectTeamOnCallOverrides(
  { teams }: Config,
  team: Team,
  level: OnCallLevel,
  overrides: OnCallOverride[],
): OnCallOverride[] {
  if (overrides.length === 0) return [];
  const sharesDuty = (other: Team): boolean =>
    getRota(other, level) === getRota(team, level) && (level !== 'primary' || other.duty_lookup === team.duty_lookup);
  const names = [team, ...listTeamAndAncestors(teams, team.parent).filter(sharesDuty)].map(({ name }) => name);
  return overrides.filter((one) => one.level === level && names.includes(one.team));
}

/** Of overrides that overlap, the one made last wins. The list is in the order in which they were made. */
export function findOverrideAt(overrides: OnCallOverride[], at: Date): OnCallOverride | undefined {
  return overrides.findLast(({ startsAt, endsAt }) => startsAt <= at && at < endsAt);
}

/** Whoever is on duty may approve some plans in place of an admin, so an operator of another team may not choose them. */
export function requireOnCallOverridePermission(config: Config, by: Principal, team: string): void {
  requireRole(by, 'operator', text('change who is on duty', '更改值班人员'));
  if (by.role === 'admin' || isTeamMember(config, team, by.name.toLowerCase())) return;
  throw new Refusal(
    'forbidden',
    text(
      `Only an admin, or the lead or a member of the rotas of ${team}, may change who is on duty for it. ${by.name} is none of these.`,
      `只有 admin、${team} 的负责人或其值班表成员才能更改该团队的值班人员，${by.name} 不在其列。`,
    ),
  );
}

/** Throws a `Refusal` for an override that could never put anyone on duty, or whose length is probably a slip. */
export function validateOnCallOverride(
  team: Team,
  { level, email, startsAt, endsAt }: Omit<OnCallOverride, 'id'>,
  now: Date,
): void {
  const refuse = (en: string, zh: string): never => {
    throw new Refusal('invalid', text(en, zh));
  };
  if (!z.email().safeParse(email).success) refuse(`${email} is not an email address.`, `${email} 不是邮箱地址。`);
  if (level === 'secondary' && !team.secondary)
    refuse(
      `${team.name} has no secondary rota. Add one to the configuration first.`,
      `${team.name} 没有副值班表。请先在配置中添加。`,
    );
  if (endsAt <= startsAt || endsAt <= now)
    refuse('An override must end after it starts, and in the future.', '替班的结束时间必须晚于开始时间和当前时间。');
  // An end too far away to be a date makes the length NaN.
  if (!(endsAt.getTime() - startsAt.getTime() <= LONGEST_DAYS * DAY_MS))
    refuse(
      `An override lasts at most ${LONGEST_DAYS} days. For longer, change the rota.`,
      `替班最长 ${LONGEST_DAYS} 天。如需更久，请修改值班表。`,
    );
}
