import type { Config } from '@dod/config';
import { readEnv } from './env-variables.ts';
import { setLanguageChoice } from './language.ts';

/** Loads the configuration only if a file is named, since importing its schema is slow. */
export async function loadOptionalConfig(options: { config?: string }): Promise<Config | undefined> {
  const file = options.config ?? readEnv('DOD_CONFIG');
  if (!file) return undefined;
  const config = await (await import('@dod/config')).loadConfig(file);
  setLanguageChoice({ configured: config.language });
  return config;
}
