import type { Config } from './schema.ts';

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
  const spaces = new Set([config, ...config.teams].flatMap(({ knowledge_spaces: chosen }) => chosen ?? []));
  for (const { space } of config.runbooks) spaces.delete(space);
  for (const space of config.confluence?.spaces ?? []) spaces.delete(space);
  for (const space of spaces)
    warnings.push(`No folder under runbooks is in the knowledge space ${space}, so only dod kb add --space fills it.`);
  return warnings;
}
