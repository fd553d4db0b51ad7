import type { Config } from './schema.ts';
import { listTeamAndAncestors } from './teams.ts';

/** SeaTalk can message anyone, and Slack those with a `slack_id`. A webhook reaches a team if it takes its pages. */
function listUnreachableMembers(config: Config): string[] {
  if (config.seatalk) return [];
  const channels = [...config.webhooks, ...config.seatalk_webhooks].filter(({ kinds }) => kinds.includes('page'));
  const onSlack = config.slack ? config.users.filter((user) => user.slack_id).map((user) => user.email) : [];
  return config.teams.flatMap(({ name, rota }) => {
    const names = listTeamAndAncestors(config.teams, name).map((team) => team.name);
    if (!rota || channels.some(({ teams }) => !teams || teams.some((team) => names.includes(team)))) return [];
    const members = [
      ...[rota, ...rota.layers].flatMap((one) => one.members),
      ...rota.overrides.map((one) => one.email),
    ];
    const advice = config.slack ? 'Give them a slack_id under users' : "Add a channel that takes the team's pages";
    return [...new Set(members)]
      .filter((email) => !onSlack.includes(email))
      .map((email) => `No channel can reach ${email}, who is on the rota of ${name}. ${advice}.`);
  });
}

/** Warns of settings that are valid but probably not intended. */
export function listConfigWarnings(config: Config): string[] {
  const warnings: string[] = [];
  if (!config.features.enable_dod_agent) {
    warnings.push('features.enable_dod_agent is false: nothing is changed and nobody is notified, in any team.');
  } else if (config.autonomy === 'shadow') {
    warnings.push('autonomy is shadow: nothing is changed and nobody is notified, unless a team says otherwise.');
  }
  if (!config.seatalk && !config.slack && config.webhooks.length + config.seatalk_webhooks.length === 0) {
    warnings.push('No notification channel is configured, so dod-agent pages nobody. Add seatalk, slack or webhooks.');
  }
  warnings.push(...listUnreachableMembers(config));
  const spaces = new Set([config, ...config.teams].flatMap(({ knowledge_spaces: chosen }) => chosen ?? []));
  for (const { space } of config.runbooks) spaces.delete(space);
  for (const space of config.confluence?.spaces ?? []) spaces.delete(space);
  for (const space of spaces)
    warnings.push(`No folder under runbooks is in the knowledge space ${space}, so only dod kb add --space fills it.`);
  return warnings;
}
