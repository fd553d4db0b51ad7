import type { Config } from '@dod/config';
import { readEnv } from './environment.ts';

/** For the commands that need no server. With no file, they are spared the time that loading the schema takes. */
export async function loadOptionalConfig(options: { config?: string }): Promise<Config | undefined> {
  const file = options.config ?? readEnv('DOD_CONFIG');
  return file ? (await import('@dod/config')).loadConfig(file) : undefined;
}
