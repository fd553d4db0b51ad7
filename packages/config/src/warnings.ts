import type { Config } from './schema.ts';

const UNUSED = ['models', 'seatalk', 'procedures'] as const;

/** What is valid, and yet may not be what its author expects. */
export function warningsAbout(config: Config): string[] {
  const warnings = UNUSED.filter((key) => config[key]).map(
    (key) => `This version does not use the key ${key}: it has no effect.`,
  );
  if (config.autonomy === 'shadow') {
    warnings.push('autonomy is shadow: nothing is changed and nobody is notified, unless a team says otherwise.');
  }
  if (config.webhooks.length === 0) {
    warnings.push('No notification channel is configured, so dod-agent pages nobody. Add one under webhooks.');
  }
  return warnings;
}
