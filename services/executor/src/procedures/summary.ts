import type { Procedure } from '@dod/config';
import type { Offer } from '@dod/events';
import { flowsOf, type ProcedureSummary, parameterNamed, strategiesOf } from '@dod/procedures';

/** The parameters whose values the configuration gives. */
function listConfiguredParams({ skill, settings }: Procedure): string[] {
  const named = Object.keys({ ...settings.params, ...settings.param_files }).map((key) => parameterNamed(skill, key));
  return Object.keys(skill.parameters).filter((name) => named.includes(name));
}

export function summarizeProcedure(procedure: Procedure): ProcedureSummary {
  const { skill } = procedure;
  const configured = listConfiguredParams(procedure);
  return {
    name: skill.name,
    description: skill.description,
    intents: Object.keys(flowsOf(skill)),
    strategies: strategiesOf(skill),
    parameters: Object.entries(skill.parameters).map(
      ([name, { aliases, description, required, secret, hidden, default: usual }]) => ({
        name,
        aliases,
        description,
        required,
        secret,
        hidden,
        configured: configured.includes(name),
        default: usual === undefined || Array.isArray(usual) ? usual : String(usual),
      }),
    ),
    usage: skill.usage,
  };
}

export function toChatProcedure(procedure: Procedure): Offer {
  return { skill: procedure.skill, configured: listConfiguredParams(procedure) };
}
