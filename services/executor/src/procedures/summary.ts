import type { Procedure } from '@dod/config';
import type { Offer } from '@dod/events';
import { flowsOf, type ProcedureSummary, parameterNamed, strategiesOf } from '@dod/procedures';

export function summaryOf({ skill, settings }: Procedure): ProcedureSummary {
  const isConfigured = (name: string): boolean =>
    Object.keys({ ...settings.params, ...settings.param_files }).some((key) => parameterNamed(skill, key) === name);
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
        configured: isConfigured(name),
        default: usual === undefined || Array.isArray(usual) ? usual : String(usual),
      }),
    ),
    usage: skill.usage,
  };
}

export function offerOf(procedure: Procedure): Offer {
  const configured = summaryOf(procedure).parameters.flatMap(({ name, configured: is }) => (is ? name : []));
  return { skill: procedure.skill, configured };
}
