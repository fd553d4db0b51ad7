import { findTeamLead } from '@dod/teams';
import * as z from 'zod';
import { NEEDS_PERSON_STATES } from './allowed-incident-states.ts';
import { defineTool, type Tool } from './tool.ts';
import type { ToolContext } from './tool-context.ts';

export function createWhoIsOnDutyTool({ duty, config, team: own }: ToolContext): Tool | undefined {
  const teams = config.teams.map(({ name }) => name);
  if (!duty || teams.length === 0) return undefined;
  return defineTool({
    name: 'who_is_on_duty',
    description: 'Who is on duty for a team now, and who leads it.',
    parameters: z.object({ team: z.string().optional() }),
    states: NEEDS_PERSON_STATES,
    async run({ team = own }) {
      if (team && !teams.includes(team)) throw new Error(`the teams are ${teams.join(', ')}`);
      const lines = (team ? [team] : teams).map(
        async (name) =>
          `${name}: on duty ${(await duty.onDuty(name)) ?? 'nobody'}, lead ${findTeamLead(config, name) ?? 'nobody'}`,
      );
      return { source: `duty/${team ?? 'all'}`, raw: (await Promise.all(lines)).join('\n') };
    },
  });
}
