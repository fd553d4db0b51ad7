import { dirname, resolve } from 'node:path';
import { errorMessage } from '@dod/runtime';
import type { Document } from 'yaml';
import { findConfigConflicts } from './conflicts.ts';
import { type EnvVariables, substituteEnvVariables } from './env-substitution.ts';
import { flattenTeamRecords } from './flatten-team-records.ts';
import { type Config, configSchema, defaultConfig } from './schema.ts';
import { normalizeLineEndings, parseYamlWithSchema, readTextFile } from './yaml.ts';

/** Throws a `ConfigError` that gives the line of each problem. */
export function parseConfig(
  source: string,
  file = 'config',
  variables: EnvVariables = {},
  narrow?: (document: Document) => void,
): Config {
  return parseYamlWithSchema(normalizeLineEndings(source), file, {
    schema: configSchema,
    conflicts: findConfigConflicts,
    prepare(document) {
      narrow?.(document);
      const found = substituteEnvVariables(document, variables);
      flattenTeamRecords(document);
      return found;
    },
  });
}

export function readConfigFile(file: string): Promise<string> {
  return readTextFile(file).catch((error: unknown) => {
    throw new Error(
      `Cannot read the configuration file ${file}: ${errorMessage(error)}. Check --config or DOD_CONFIG.`,
    );
  });
}

export async function loadConfig(file: string | undefined, variables: EnvVariables = process.env): Promise<Config> {
  return file === undefined ? defaultConfig() : loadConfigText(await readConfigFile(file), file, variables);
}

/** Parses the text of a file, and resolves the paths in it from the file's folder. */
export function loadConfigText(text: string, file: string, variables: EnvVariables = process.env): Config {
  const config = parseConfig(text, file, variables);
  const beside = (path: string): string => resolve(dirname(file), path);
  for (const folder of config.runbooks) folder.path = beside(folder.path);
  config.investigation.prompts &&= beside(config.investigation.prompts);
  for (const procedure of Object.values(config.procedures)) {
    procedure.file &&= beside(procedure.file);
    procedure.workdir &&= beside(procedure.workdir);
    for (const [name, path] of Object.entries(procedure.param_files)) procedure.param_files[name] = beside(path);
  }
  return config;
}
