// Reads skill files: Markdown, whose YAML front matter is the procedure.
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { getShippedSkillsFolder, parseParams, type Skill, skillSchema, validateSkill } from '@dod/procedures';
import { errorMessage } from '@dod/runtime';
import { type ProcedureConfig, procedureConfig } from './procedures.ts';
import type { Config } from './schema.ts';
import { normalizeLineEndings, parseYamlWithSchema, readTextFile } from './yaml.ts';

export interface ConfiguredProcedure {
  skill: Skill;
  settings: ProcedureConfig;
}

/** Throws a `ConfigError` that gives the line of each problem. */
export function parseSkill(source: string, file: string): Skill {
  const [, front, usage = ''] = /^(\s*---[ \t]*\n.*?\n)---[ \t]*(?:\n(.*))?$/s.exec(normalizeLineEndings(source)) ?? [];
  if (front === undefined) throw new Error(`${file}, line 1: expected YAML front matter, between two lines of ---`);
  return {
    ...parseYamlWithSchema(front, file, { schema: skillSchema, conflicts: validateSkill }),
    usage: usage.trim(),
  };
}

async function loadProcedure(name: string, file: string, settings: ProcedureConfig): Promise<ConfiguredProcedure> {
  const text = await readTextFile(file).catch((error: unknown) => {
    throw new Error(`procedures.${name}.file cannot be read: ${errorMessage(error)}`);
  });
  const skill = parseSkill(text, file);
  if (skill.name !== name) throw new Error(`procedures.${name}: ${file} has the name ${skill.name}. Use one name.`);
  parseParams(skill, {
    ...settings.params,
    ...Object.fromEntries(Object.keys(settings.param_files).map((key) => [key, null])),
  });
  return { skill, settings };
}

/** The shipped procedures and the configured ones, by name. */
export async function loadProcedures({ procedures }: Config): Promise<Map<string, ConfiguredProcedure>> {
  const shipped = (await readdir(getShippedSkillsFolder())).map((file) => basename(file, '.md'));
  const loaded = new Map<string, ConfiguredProcedure>();
  for (const name of new Set([...shipped, ...Object.keys(procedures)])) {
    const settings = procedures[name] ?? procedureConfig.parse({});
    if (!settings.file && !shipped.includes(name))
      throw new Error(`procedures.${name} needs a file. The shipped procedures are ${shipped.join(', ')}.`);
    loaded.set(
      name,
      await loadProcedure(name, settings.file ?? join(getShippedSkillsFolder(), `${name}.md`), settings),
    );
  }
  return loaded;
}
