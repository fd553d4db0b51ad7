import { Refusal } from '@dod/runtime';
import type { Call, Variable } from './backend.ts';

const PLACE = /\{\{\s*([\w.-]+)\s*\}\}/g;
const ONLY_A_PLACE = new RegExp(`^${PLACE.source}$`);

type Scope = Pick<Call, 'action' | 'parameters' | 'secrets' | 'variables'>;

function variableOf(name: string, { action, parameters, secrets, variables }: Scope): Variable {
  // A confirmed parameter outranks whatever an action has printed under the same name.
  const value = [parameters, variables].find((source) => Object.hasOwn(source, name))?.[name];
  if (value !== undefined) return value;
  const why = Object.hasOwn(secrets, name) ? 'is secret' : 'is neither a parameter nor the output of an earlier action';
  throw new Refusal('invalid', `${action} needs ${name}, which ${why}`);
}

/** A value is put in once, so braces inside it stay text. */
export function fillText(template: string, scope: Scope, encode: (text: string) => string = String): string {
  return template.replace(PLACE, (_, name: string) => encode(String(variableOf(name, scope))));
}

/** Fills every string in a JSON value. One that is only `{{NAME}}` keeps the type of what it names. */
export function fillJson(template: unknown, scope: Scope): unknown {
  if (typeof template === 'string') {
    const name = ONLY_A_PLACE.exec(template)?.[1];
    return name ? variableOf(name, scope) : fillText(template, scope);
  }
  if (Array.isArray(template)) return template.map((item) => fillJson(item, scope));
  if (typeof template !== 'object' || template === null) return template;
  return Object.fromEntries(Object.entries(template).map(([key, value]) => [key, fillJson(value, scope)]));
}
