import type { Config } from '@dod/config';
import type { Language } from '@dod/runtime';

export const getBuiltInSpaceName = (language: Language): string => `built-in/${language}`;

/** Holds a team's past incidents and approved drafts. Those of no team are for everyone. */
export const getLearnedSpaceName = (team: string | null | undefined): string => (team ? `learned/${team}` : 'learned');

/** The spaces that a team may read, beside the built-in runbooks. Undefined is all of them. */
export function listReadableSpaces(config: Config, team: string | null | undefined): string[] | undefined {
  const chosen = config.teams.find(({ name }) => name === team)?.knowledge_spaces ?? config.knowledge_spaces;
  return chosen && [...chosen, getLearnedSpaceName(null), getLearnedSpaceName(team)];
}
