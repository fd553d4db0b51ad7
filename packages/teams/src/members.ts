import { type Config, listTeamAndAncestors, type Team } from '@dod/config';
import { Refusal, text } from '@dod/runtime';

/** Lists the lead and the members of the rotas. Someone who only covers a shift is not among them. */
export function listTeamMembers({ lead, rota, secondary }: Team): string[] {
  const rotations = [rota, secondary].flatMap((one) => (one ? [one, ...one.layers] : []));
  return [lead ?? [], ...rotations.map(({ members }) => members)].flat();
}

/** A member of a team is a member of its sub-teams too. */
export function isTeamMember({ teams }: Config, teamName: string | null, email: string): boolean {
  return listTeamAndAncestors(teams, teamName).flatMap(listTeamMembers).includes(email);
}

/** Finds a team by its name as a person or a label gives it, in any letter case. */
export function findTeamByName({ teams }: Config, given: string): Team | undefined {
  const lowerCase = given.toLowerCase();
  return teams.find(({ name }) => name === given) ?? teams.find(({ name }) => name.toLowerCase() === lowerCase);
}

/** The team that a person names. Without a name, it is the only team, or else the only one that they belong to. */
export function requireTeam(config: Config, given: string | undefined, email = ''): Team {
  const { teams } = config;
  const own = teams.length === 1 ? teams : teams.filter((team) => listTeamMembers(team).includes(email.toLowerCase()));
  const found = given === undefined ? own.length === 1 && own[0] : findTeamByName(config, given);
  if (found) return found;
  if (teams.length === 0)
    throw new Refusal(
      'not_found',
      text('No team is configured. Add one under teams.', '尚未配置团队。请在 teams 下添加。'),
    );
  const names = [...teams.slice(0, 20).map(({ name }) => name), ...(teams.length > 20 ? ['…'] : [])].join(', ');
  throw given === undefined
    ? new Refusal('invalid', text(`Say which team: ${names}.`, `请指明团队：${names}。`))
    : new Refusal(
        'not_found',
        text(`There is no team ${given}. The teams are: ${names}.`, `没有团队 ${given}。现有团队：${names}。`),
      );
}
