import type { Config } from './schema.ts';
import { listSendOnlyChannels } from './send-only-channels.ts';
import { listTeamAndAncestors } from './teams.ts';

/** SeaTalk can message anyone, and Slack those with a `slack_id`. Another channel reaches a team if it takes its pages. */
function listUnreachableMembers(config: Config): string[] {
  if (config.seatalk) return [];
  const channels = listSendOnlyChannels(config).filter(({ kinds }) => kinds.includes('page'));
  const onSlack = config.slack ? config.users.filter((user) => user.slack_id).map((user) => user.email) : [];
  return config.teams.flatMap(({ name, rota, secondary }) => {
    const names = listTeamAndAncestors(config.teams, name).map((team) => team.name);
    if (channels.some(({ teams }) => !teams || teams.some((team) => names.includes(team)))) return [];
    const members = [rota ?? [], secondary ?? []]
      .flat()
      .flatMap((one) => [
        ...[one, ...one.layers].flatMap((rotation) => rotation.members),
        ...one.overrides.map((override) => override.email),
      ]);
    const advice = config.slack ? 'Give them a slack_id under users' : "Add a channel that takes the team's pages";
    return [...new Set(members)]
      .filter((email) => !onSlack.includes(email))
      .map((email) => `No channel can reach ${email}, who is on the rota of ${name}. ${advice}.`);
  });
}

function listChannelWarnings(config: Config): string[] {
  const { pagerduty, email, webhooks, seatalk, slack } = config;
  const warnings: string[] = [];
  if (pagerduty.length > 0 && !pagerduty.some(({ signing_secret: secret }) => secret))
    warnings.push(
      'No entry under pagerduty has a signing_secret, so acknowledging in PagerDuty does not stop the escalation here.',
    );
  for (const { name, tls, password } of email) {
    if (tls === 'none' && password)
      warnings.push(`The channel ${name} has tls: none, so its password is not encrypted.`);
  }
  const showsPlans = seatalk || slack || webhooks.some(({ format, body }) => !format && !body);
  const hasMedium = [config, ...config.teams].some(({ autonomy }) => autonomy === 'medium');
  if (hasMedium && !showsPlans && listSendOnlyChannels(config).length > 0)
    warnings.push(
      'autonomy is medium, but medium-risk plans will wait for approval: only seatalk, slack and a webhook with no format or body start the time to object.',
    );
  return warnings;
}

/** Warns of settings that are valid but probably not intended. */
export function listConfigWarnings(config: Config): string[] {
  const warnings: string[] = [];
  if (!config.features.enable_dod_agent) {
    warnings.push('features.enable_dod_agent is false: nothing is changed and nobody is notified, in any team.');
  } else if (config.autonomy === 'shadow') {
    warnings.push('autonomy is shadow: nothing is changed and nobody is notified, unless a team says otherwise.');
  }
  if (!config.seatalk && !config.slack && listSendOnlyChannels(config).length === 0) {
    warnings.push(
      'No notification channel is configured, so dod-agent pages nobody. Add seatalk, slack, pagerduty, email or webhooks.',
    );
  }
  warnings.push(...listUnreachableMembers(config), ...listChannelWarnings(config));
  const spaces = new Set([config, ...config.teams].flatMap(({ knowledge_spaces: chosen }) => chosen ?? []));
  for (const { space } of config.runbooks) spaces.delete(space);
  for (const space of config.confluence?.spaces ?? []) spaces.delete(space);
  for (const space of spaces)
    warnings.push(`No folder under runbooks is in the knowledge space ${space}, so only dod kb add --space fills it.`);
  return warnings;
}
