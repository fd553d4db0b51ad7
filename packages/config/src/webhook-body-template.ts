// A webhook's own body. Every value is escaped for the body's content type, so alert text cannot change its structure.
import { errorMessage } from '@dod/runtime';
import Mustache, { type TemplateSpans } from 'mustache';
import {
  findTemplateField,
  isListFieldShape,
  suggestTemplateField,
  type TemplateFieldShape,
  WEBHOOK_TEMPLATE_FIELDS,
} from './webhook-template-fields.ts';

type BodyTemplate = string | Record<string, unknown>;

/** Not the types that hold several values, such as application/x-ndjson. */
const JSON_TYPE = /[/+]json\s*(?:;|$)/i;
const FORM = /urlencoded/i;

/** The first whose pattern fits the content type is used. */
const ESCAPES: [RegExp, (value: string) => string][] = [
  [/json/i, (value) => JSON.stringify(value).slice(1, -1)],
  [FORM, (value) => new URLSearchParams({ '': value }).toString().slice(1)],
  [/xml|html/i, (value) => value.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)],
];

/** A list of texts, such as the people who are paged, is joined with commas. */
function formatValue(value: unknown): string {
  if (typeof value === 'string') return value;
  const isTextList = Array.isArray(value) && value.every((item) => typeof item === 'string');
  return isTextList ? value.join(', ') : JSON.stringify(value);
}

function render(template: string, view: object, escapeText = (value: string): string => value): string {
  const escapeValue = (value: unknown): string => escapeText(formatValue(value));
  return Mustache.render(template, view, {}, { escape: escapeValue });
}

/** Serializes a map as JSON, with `replace` applied to each of its strings. */
function mapStrings(template: object, replace: (value: string) => string): string {
  return JSON.stringify(template, (_key, value: unknown) => (typeof value === 'string' ? replace(value) : value));
}

/** The content type of a body whose webhook sets none. A text is JSON only if it starts as JSON does. */
export function guessContentType(template: BodyTemplate | undefined): string {
  const isPlain =
    typeof template === 'string' &&
    !/^(?:\s|\{\{[#^/!][^}]*\}\})*(?:\[\s*(?:["[\]]|\{(?!\{\s*\w))|\{\s*(?:["}]|\{\{[#^]))/.test(template);
  return isPlain ? 'text/plain; charset=utf-8' : 'application/json';
}

export function renderBodyTemplate(template: BodyTemplate, view: object, contentType: string): string {
  if (typeof template === 'string')
    return render(template, view, ESCAPES.find(([pattern]) => pattern.test(contentType))?.[1]);
  const json = mapStrings(template, (value) => render(value, view));
  if (!FORM.test(contentType)) return json;
  const fields = Object.entries(JSON.parse(json) as object);
  return new URLSearchParams(fields.map(([key, value]): [string, string] => [key, formatValue(value)])).toString();
}

/** As in Mustache, a name is looked up in the innermost section first. */
function requireField(name: string, scopes: TemplateFieldShape[]): TemplateFieldShape {
  const path = name === '.' ? [] : name.split('.');
  const field = scopes.map((scope) => findTemplateField(scope, path)).find(Boolean);
  if (field) return field;
  const meant = suggestTemplateField(name, scopes);
  throw new Error(`no notification has the field {{${name}}}${meant ? `. The nearest is {{${meant}}}` : ''}`);
}

function checkSpans(spans: TemplateSpans, scopes: TemplateFieldShape[]): void {
  for (const [type, name, , , inner] of spans) {
    if (type === '&') throw new Error(`write {{${name}}}, since a value is always escaped`);
    if (type === '>') throw new Error('partials are not supported');
    if (type !== 'name' && type !== '#' && type !== '^') continue;
    if (/^\..|\s/.test(name)) throw new Error(`{{${name}}} is not Mustache. Name one field, as in {{title}}`);
    const field = requireField(name, scopes);
    if (Array.isArray(inner))
      checkSpans(inner, type === '#' ? [isListFieldShape(field) ? field[0] : field, ...scopes] : scopes);
  }
}

/** The fields that hold a number or a boolean, and so need no quotes in JSON. */
const UNQUOTED_FIELD =
  /(?:^|\.)(?:version|total|firing|length|confidence|score|omittedChanges|outage|silenced|runsByItself|incorrect)$|(?:^|\.)(?:chart|knowledge|pause)\./;

/** The template with each section written once, and 0 for each field that needs no quotes. */
function flattenSpans(spans: TemplateSpans): string {
  const parts = spans.map(([type, value, , , inner]) => {
    if (type === 'name') return UNQUOTED_FIELD.test(value) ? '0' : `{{${value}}}`;
    if (Array.isArray(inner)) return flattenSpans(inner);
    return type === 'text' ? value : '';
  });
  return parts.join('');
}

/** A receiver would refuse every message of a template that cannot give valid JSON. */
function checkJsonText(spans: TemplateSpans): void {
  const json = flattenSpans(spans);
  const [unquoted] = /\{\{[^{}]+\}\}/.exec(json.replace(/"(?:[^"\\]|\\.)*"/gs, '""')) ?? [];
  if (unquoted) throw new Error(`the body is sent as JSON, so put double quotes around ${unquoted}`);
  // What a template with sections gives depends on the message.
  if (spans.some(([type]) => type === '#' || type === '^')) return;
  try {
    JSON.parse(json);
  } catch {
    // The parser's message quotes the text, which may hold a secret.
    throw new Error('the body is sent as JSON, and is not valid JSON. Check its commas, quotes and brackets');
  }
}

/** What is wrong with a template, if anything. */
export function findBodyTemplateProblem(
  template: BodyTemplate,
  contentType = guessContentType(template),
): string | undefined {
  try {
    JSON.stringify(template, (key, value: unknown) => {
      // YAML reads an unquoted {{title}} as a map whose key is a map.
      if (key.startsWith('{'))
        throw new Error('put quotes around a value that starts with {{, and use no field in a key');
      if (typeof value === 'string') checkSpans(Mustache.parse(value), [WEBHOOK_TEMPLATE_FIELDS]);
      return value;
    });
    if (typeof template === 'string' && JSON_TYPE.test(contentType)) checkJsonText(Mustache.parse(template));
    return undefined;
  } catch (error) {
    return `not a valid template: ${errorMessage(error)}`;
  }
}
