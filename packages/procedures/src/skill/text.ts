// The `{{NAME}}` templates and the patterns of a skill file.
import { parseDuration, SECOND } from '@dod/runtime';
import { RE2JS } from 're2js';

export type Variable = string | number | boolean | string[];
export type Variables = Record<string, Variable>;

const PLACE = /\{\{\s*([\w.-]+)\s*\}\}/g;
const ONLY_A_PLACE = new RegExp(`^${PLACE.source}$`);

/** Every name that the strings of a JSON value refer to. */
export function namesIn(template: unknown): string[] {
  return [...JSON.stringify(template ?? '').matchAll(PLACE)].map(([, name = '']) => name);
}

/** Values are inserted in one pass, so braces inside a value are not expanded. */
export function fillWith(template: string, textOf: (name: string) => string): string {
  return template.replace(PLACE, (_, name: string) => textOf(name));
}

export function fill(template: string, variables: Variables, encode: (text: string) => string = String): string {
  return fillWith(template, (name) => encode(String(variables[name] ?? '')));
}

/** The name, if the template is `{{NAME}}` and nothing else. */
export function soleNameIn(template: string): string | undefined {
  return ONLY_A_PLACE.exec(template)?.[1];
}

/** `span` is a duration such as `30s`, or the `{{NAME}}` of a parameter that holds seconds. */
export function millisecondsOf(span: string | undefined, params: Variables): number {
  return span === undefined ? 0 : (parseDuration(span) ?? Math.round(Number(fill(span, params)) * SECOND));
}

const compiled = new Map<string, RE2JS>();

/** Whether the whole text matches, in linear time. Throws when the pattern is not valid. */
export function fits(pattern: string, text: string): boolean {
  const expression = compiled.get(pattern) ?? RE2JS.compile(pattern);
  compiled.set(pattern, expression);
  return expression.matches(text);
}

/** `hashCode`, `hash-code` and `HASH_CODE` are one name. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '');
}
