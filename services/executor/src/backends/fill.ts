import { fillWith, soleNameIn, type Variable } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { Call } from './backend.ts';

type Scope = Pick<Call, 'action' | 'parameters' | 'secrets' | 'variables'>;

function variableOf(name: string, { action, parameters, secrets, variables }: Scope): Variable {
  // A confirmed parameter takes precedence over an action's output of the same name.
  const value = [parameters, variables].find((source) => Object.hasOwn(source, name))?.[name];
  if (value !== undefined) return value;
  if (Object.hasOwn(secrets, name))
    throw new Refusal(
      'invalid',
      text(`${action} needs ${name}, which is secret`, `${action} 需要 ${name}，但它是机密参数`),
    );
  throw new Refusal(
    'invalid',
    text(
      `${action} needs ${name}, which is neither a parameter nor the output of an earlier action`,
      `${action} 需要 ${name}，但它既不是参数，也不是先前动作的输出`,
    ),
  );
}

/** Throws a `Refusal` for a name that has no value. */
export function fillText(template: string, scope: Scope, encode: (text: string) => string = String): string {
  return fillWith(template, (name) => encode(String(variableOf(name, scope))));
}

/** Fills every string in a JSON value. One that is only `{{NAME}}` keeps the type of what it names. */
export function fillJson(template: unknown, scope: Scope): unknown {
  if (typeof template === 'string') {
    const name = soleNameIn(template);
    return name ? variableOf(name, scope) : fillText(template, scope);
  }
  if (Array.isArray(template)) return template.map((item) => fillJson(item, scope));
  if (typeof template !== 'object' || template === null) return template;
  return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, fillJson(value, scope)]));
}
