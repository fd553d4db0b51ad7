// Finds a procedure and binds its parameters.
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { type ConfiguredProcedure, parseSkill, procedureConfig } from '@dod/config';
import {
  bindParams,
  getFlowsByIntent,
  listStrategies,
  matchNameLoosely,
  type ProcedureBinding,
  parseParams,
  refuseEmptyHostList,
  type TemplateVariables,
} from '@dod/procedures';
import { errorMessage, Refusal, text } from '@dod/runtime';
import { listApprovedSops } from '@dod/store';
import { findScript } from '../backends/index.ts';
import type { ProcedureEngineContext } from './context.ts';

export interface BoundProcedure {
  binding: ProcedureBinding;
  secrets: Record<string, string>;
  missing: string[];
}

/** Lists the configured procedures, and the drafts that an admin has approved. */
export async function listAllProcedures({
  procedures,
  store,
}: ProcedureEngineContext): Promise<Map<string, ConfiguredProcedure>> {
  const learned = (await store.query(listApprovedSops)).map((sop): [string, ConfiguredProcedure] => {
    const skill = parseSkill(sop.text, `draft ${sop.id}`);
    return [skill.name, { skill, settings: procedureConfig.parse({}) }];
  });
  return new Map([...learned, ...procedures]);
}

export async function findProcedure(context: ProcedureEngineContext, name: string): Promise<ConfiguredProcedure> {
  // A caller may be in a transaction, which must not wait for a second connection.
  const known = context.procedures.get(name);
  if (known) return known;
  const procedures = await listAllProcedures(context);
  return procedures.get(matchNameLoosely('procedure', name, [...procedures.keys()])) as ConfiguredProcedure;
}

async function readConfiguredParams({ skill, settings }: ConfiguredProcedure): Promise<TemplateVariables> {
  const values = { ...settings.params };
  for (const [name, file] of Object.entries(settings.param_files)) {
    const content = await readFile(file, 'utf8').catch((error: unknown) => {
      const [key, why] = [`procedures.${skill.name}.param_files.${name}`, errorMessage(error)];
      throw new Refusal('invalid', text(`${key} cannot be read: ${why}`, `无法读取 ${key}：${why}`));
    });
    values[name] = content.trim();
  }
  refuseEmptyHostList(skill, values);
  return parseParams(skill, values);
}

/** A run that uses a configured secret may not override other configured values, or it could send the secret elsewhere. */
function refuseRedirection(
  { skill }: ConfiguredProcedure,
  configured: TemplateVariables,
  given: TemplateVariables,
): void {
  const names = Object.keys(configured);
  const borrowed = names.find((name) => skill.parameters[name]?.secret && !(name in given));
  const moved = names.find(
    (name) => name in given && !skill.parameters[name]?.control && String(given[name]) !== String(configured[name]),
  );
  if (!borrowed || !moved) return;
  const reason = text(
    `The configuration sets ${moved} beside ${borrowed}. To change it, give ${borrowed} too.`,
    `配置同时设置了 ${moved} 和 ${borrowed}。如要修改前者，请一并提供 ${borrowed}。`,
  );
  throw new Refusal('forbidden', reason);
}

/** `given` comes from `readParams`. */
export async function bindProcedure(
  context: ProcedureEngineContext,
  procedure: ConfiguredProcedure,
  wanted: { intent?: string | null; strategy?: string | null; language?: ProcedureBinding['language'] },
  given: TemplateVariables,
): Promise<BoundProcedure> {
  const { skill, settings } = procedure;
  const flows = getFlowsByIntent(skill);
  const intent = matchNameLoosely('intent', wanted.intent ?? undefined, Object.keys(flows));
  const strategy = matchNameLoosely('strategy', wanted.strategy ?? undefined, listStrategies(skill));
  const configured = await readConfiguredParams(procedure);
  refuseRedirection(procedure, configured, given);
  const { params, secrets, missing } = bindParams(skill, flows[intent] ?? skill, { ...configured, ...given });
  const binding: ProcedureBinding = {
    runId: `run-${randomBytes(6).toString('hex')}`,
    skill,
    intent,
    strategy,
    strategyChosen: Boolean(wanted.strategy),
    params,
    secrets: Object.keys(secrets),
    language: wanted.language ?? context.config.language,
    script: await findScript(settings, String(params.OS_TARGET ?? '')),
    notes: [],
  };
  return { binding, secrets, missing };
}
