import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';
import { type Config, configSchema, defaultConfig } from './schema.ts';

export function parseConfig(text: string): Config {
  return configSchema.parse(parse(text) ?? {});
}

export async function loadConfig(file: string | undefined): Promise<Config> {
  return file === undefined ? defaultConfig() : parseConfig(await readFile(file, 'utf8'));
}
