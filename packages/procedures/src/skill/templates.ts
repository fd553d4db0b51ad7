// The `{{NAME}}` templates and the patterns of a skill file.
import { parseDurationMs, SECOND_MS } from '@dod/runtime';
import { RE2JS } from 're2js';

export type TemplateValue = string | number | boolean | string[];
export type TemplateVariables = Record<string, TemplateValue>;

const PLACEHOLDER = /\{\{\s*([\w.-]+)\s*\}\}/g;
const SOLE_PLACEHOLDER = new RegExp(`^${PLACEHOLDER.source}$`);

/** Every name that the strings of a JSON value refer to. */
export function listPlaceholders(template: unknown): string[] {
  return [...JSON.stringify(template ?? '').matchAll(PLACEHOLDER)].map(([, name = '']) => name);
}

/** Values are inserted in one pass, so braces inside a value are not expanded. */
export function replacePlaceholders(template: string, resolve: (name: string) => string): string {
  return template.replace(PLACEHOLDER, (_, name: string) => resolve(name));
}

export function fillTemplate(
  template: string,
  variables: TemplateVariables,
  encode: (text: string) => string = String,
): string {
  return replacePlaceholders(template, (name) => encode(String(variables[name] ?? '')));
}

/** The name, if the template is `{{NAME}}` and nothing else. */
export function parseSolePlaceholder(template: string): string | undefined {
  return SOLE_PLACEHOLDER.exec(template)?.[1];
}

/** `span` is a duration such as `30s`, or the `{{NAME}}` of a parameter that holds seconds. */
export function resolveDurationMs(span: string | undefined, params: TemplateVariables): number {
  return span === undefined ? 0 : (parseDurationMs(span) ?? Math.round(Number(fillTemplate(span, params)) * SECOND_MS));
}

const compiled = new Map<string, RE2JS>();

/** Whether the whole text matches, in linear time. Throws when the pattern is not valid. */
export function matchesWholeRegex(pattern: string, text: string): boolean {
  const expression = compiled.get(pattern) ?? RE2JS.compile(pattern);
  compiled.set(pattern, expression);
  return expression.matches(text);
}

/** `hashCode`, `hash-code` and `HASH_CODE` are one name. */
export function normalizeName(name: string): string {
  return name.toLowerCase().replace(/[-_\s]/g, '');
}
