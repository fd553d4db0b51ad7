import { Refusal, text } from '@dod/runtime';
import { type Action, actionSchema } from '../kubernetes-action-schema.ts';
import type { SkillAction } from './schema.ts';
import { fillTemplate, listPlaceholders, parseSolePlaceholder, type TemplateVariables } from './templates.ts';

/** The typed action that a `kubernetes` route stands for. A string that is only `{{NAME}}` keeps a number's type. */
export function buildKubernetesAction(
  { kubernetes }: SkillAction,
  params: TemplateVariables,
): { cluster: string; typed: Action } {
  const { cluster, ...filled } = JSON.parse(JSON.stringify(kubernetes), (_key, value: unknown) => {
    if (typeof value !== 'string') return value;
    const whole = params[parseSolePlaceholder(value) ?? ''];
    return typeof whole === 'number' ? whole : fillTemplate(value, params);
  }) as { cluster: string };
  const { data, error } = actionSchema.safeParse(filled);
  if (!error) return { cluster, typed: data };
  const faults = error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; ');
  const type = kubernetes?.type;
  throw new Refusal(
    'invalid',
    text(`The ${type} action is not valid with these parameters. ${faults}`, `${type} 动作在这些参数下无效。${faults}`),
  );
}

/** What is wrong with a `kubernetes` route whatever its parameters are. A value with a `{{NAME}}` is judged at the run. */
export function listKubernetesRouteProblems({ kubernetes }: SkillAction): string[] {
  if (!kubernetes) return [];
  const { cluster: _cluster, ...action } = kubernetes;
  const issues = actionSchema.safeParse(action, { reportInput: true }).error?.issues ?? [];
  return issues
    .filter(({ input }) => typeof input !== 'string' || listPlaceholders(input).length === 0)
    .map(({ path, message }) => `${path.join('.')}: ${message}`);
}
