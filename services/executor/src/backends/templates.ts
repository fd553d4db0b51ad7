import { parseSolePlaceholder, replacePlaceholders, type TemplateValue } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import type { BackendCall } from './backend.ts';

type Scope = Pick<BackendCall, 'action' | 'parameters' | 'secrets' | 'variables'>;

function requireVariable(name: string, { action, parameters, secrets, variables }: Scope): TemplateValue {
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
export function fillTextTemplate(template: string, scope: Scope, encode: (text: string) => string = String): string {
  return replacePlaceholders(template, (name) => encode(String(requireVariable(name, scope))));
}

/** Fills every string in a JSON value. One that is only `{{NAME}}` keeps the type of what it names. */
export function fillJsonTemplate(template: unknown, scope: Scope): unknown {
  if (typeof template === 'string') {
    const name = parseSolePlaceholder(template);
    return name ? requireVariable(name, scope) : fillTextTemplate(template, scope);
  }
  if (Array.isArray(template)) return template.map((item) => fillJsonTemplate(item, scope));
  if (typeof template !== 'object' || template === null) return template;
  return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, fillJsonTemplate(value, scope)]));
}
