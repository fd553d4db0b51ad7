import { type Config, ConfigError, listConfigWarnings, loadConfig, loadProcedures } from '@dod/config';
import { errorMessage } from '@dod/runtime';
import { getOwnLanguage, translate } from '../language.ts';
import { printResult, writeLines } from '../terminal-output.ts';
import type { ServerCommandOptions } from './index.ts';

/** Throws if a prompt or a procedure that the configuration names cannot be used. */
export async function assertPromptsAndProceduresLoad(config: Config): Promise<void> {
  const { prompts } = config.investigation;
  if (prompts) (await import('@dod/reasoning')).loadPrompts(prompts);
  await loadProcedures(config);
}

async function assertCheckQueriesParse({ metric_checks: checks }: Config, file: string): Promise<void> {
  if (checks.length === 0) return;
  const keys = (await import('@dod/metrics/promql')).listInvalidCheckQueries(checks);
  if (keys.length > 0) throw new Error(keys.map((key) => `${file}: ${key}: expected a query in PromQL`).join('\n'));
}

async function loadConfigAndFiles(file: string): Promise<Config> {
  const config = await loadConfig(file);
  await assertPromptsAndProceduresLoad(config);
  await assertCheckQueriesParse(config, file);
  return config;
}

export async function checkConfig(file: string | undefined, options: ServerCommandOptions): Promise<void> {
  if (!file)
    throw new Error(
      translate(
        'Name the file to check: dod config check FILE, or set DOD_CONFIG.',
        '请指定要检查的文件：dod config check FILE，或设置 DOD_CONFIG。',
      ),
    );
  const config = await loadConfigAndFiles(file).catch((error: unknown) => {
    const problems = error instanceof ConfigError ? error.problems : [{ message: errorMessage(error) }];
    printResult(options, { file, valid: false, problems, warnings: [] }, () => []);
    throw error;
  });
  const warnings = listConfigWarnings(config, getOwnLanguage());
  printResult(options, { file, valid: true, problems: [], warnings }, () => [
    translate(`${file} is valid.`, `${file} 有效。`),
  ]);
  writeLines(
    warnings.map((warning) => translate(`Warning: ${warning}`, `警告：${warning}`)),
    process.stderr,
  );
}
