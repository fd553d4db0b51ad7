import { type Config, ConfigError, loadConfig, loadProcedures, warningsAbout } from '@dod/config';
import { messageOf } from '@dod/runtime';
import { print, write } from '../terminal.ts';
import type { Options } from './index.ts';

async function loadWhole(file: string): Promise<Config> {
  const config = await loadConfig(file);
  const { prompts } = config.investigation;
  if (prompts) (await import('@dod/reasoning')).loadPrompts(prompts);
  await loadProcedures(config);
  return config;
}

export async function checkConfig(file: string | undefined, options: Options): Promise<void> {
  if (!file) throw new Error('Name the file to check: dod config check FILE, or set DOD_CONFIG.');
  const config = await loadWhole(file).catch((error: unknown) => {
    const problems = error instanceof ConfigError ? error.problems : [{ message: messageOf(error) }];
    print(options, { file, valid: false, problems, warnings: [] }, () => []);
    throw error;
  });
  const warnings = warningsAbout(config);
  print(options, { file, valid: true, problems: [], warnings }, () => [`${file} is valid.`]);
  write(
    warnings.map((warning) => `Warning: ${warning}`),
    process.stderr,
  );
}
