import type { ConfiguredProcedure } from '@dod/config';
import type { AvailableProcedure } from '@dod/events';
import {
  findParamName,
  getFlowsByIntent,
  getSkillDescription,
  getSkillUsage,
  listStrategies,
  type ProcedureSummary,
} from '@dod/procedures';
import type { Language } from '@dod/runtime';

/** The parameters whose values the configuration gives. */
function listConfiguredParams({ skill, settings }: ConfiguredProcedure): string[] {
  const named = Object.keys({ ...settings.params, ...settings.param_files }).map((key) => findParamName(skill, key));
  return Object.keys(skill.parameters).filter((name) => named.includes(name));
}

export function summarizeProcedure(procedure: ConfiguredProcedure, language: Language): ProcedureSummary {
  const { skill } = procedure;
  const configured = listConfiguredParams(procedure);
  return {
    name: skill.name,
    description: getSkillDescription(skill)[language],
    intents: Object.keys(getFlowsByIntent(skill)),
    strategies: listStrategies(skill),
    parameters: Object.entries(skill.parameters).map(
      ([name, { aliases, type, required, secret, hidden, default: usual, ...wording }]) => ({
        name,
        aliases,
        description: getSkillDescription(wording)[language],
        type,
        required,
        secret,
        hidden,
        configured: configured.includes(name),
        default: usual === undefined || Array.isArray(usual) ? usual : String(usual),
      }),
    ),
    usage: getSkillUsage(skill)[language],
  };
}

export function toAvailableProcedure(procedure: ConfiguredProcedure): AvailableProcedure {
  return { skill: procedure.skill, configured: listConfiguredParams(procedure) };
}
