// The two small languages inside a skill file: `{{NAME}}`, and patterns.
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

/** A value is put in once, so braces inside it stay text. */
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

/** A span is a duration, or a parameter that holds seconds. */
export function millisecondsOf(span: string | undefined, params: Variables): number {
  return span === undefined ? 0 : (parseDuration(span) ?? Math.round(Number(fill(span, params)) * SECOND));
}

const compiled = new Map<string, RE2JS>();

/** Whether the whole text matches. It takes linear time, and throws when the pattern is not one. */
export function fits(pattern: string, text: string): boolean {
  const expression = compiled.get(pattern) ?? RE2JS.compile(pattern);
  compiled.set(pattern, expression);
  return expression.matches(text);
}

/** `hashCode`, `hash-code` and `HASH_CODE` are one name. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '');
}
