// A webhook's own body. Every value is escaped for the body's content type, so alert text cannot change its structure.
import { errorMessage } from '@dod/runtime';
import Mustache, { type TemplateSpans } from 'mustache';

type BodyTemplate = string | Record<string, unknown>;

/** The first whose pattern fits the content type is used. */
const ESCAPES: [RegExp, (value: string) => string][] = [
  [/json/i, (value) => JSON.stringify(value).slice(1, -1)],
  [/urlencoded/i, (value) => new URLSearchParams({ '': value }).toString().slice(1)],
  [/xml|html/i, (value) => value.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)],
];

function render(template: string, view: object, escapeText = (value: string): string => value): string {
  const escapeValue = (value: unknown): string => escapeText(typeof value === 'string' ? value : JSON.stringify(value));
  return Mustache.render(template, view, {}, { escape: escapeValue });
}

/** Serializes a map as JSON, with `replace` applied to each of its strings. */
function mapStrings(template: object, replace: (value: string) => string): string {
  return JSON.stringify(template, (_key, value: unknown) => (typeof value === 'string' ? replace(value) : value));
}

export function renderBodyTemplate(template: BodyTemplate, view: object, contentType: string): string {
  if (typeof template !== 'string') return mapStrings(template, (value) => render(value, view));
  return render(template, view, ESCAPES.find(([pattern]) => pattern.test(contentType))?.[1]);
}

function checkSpans(spans: TemplateSpans): void {
  for (const [type, name, , , inner] of spans) {
    if (type === '&') throw new Error(`write {{${name}}}, since a value is always escaped`);
    if (type === '>') throw new Error('partials are not supported');
    if (type === 'name' && /^\..|\s/.test(name))
      throw new Error(`{{${name}}} is not Mustache. Name one field, as in {{title}}`);
    if (Array.isArray(inner)) checkSpans(inner);
  }
}

/** What is wrong with a template, if anything. */
export function findTemplateProblem(template: BodyTemplate): string | undefined {
  try {
    mapStrings({ template }, (value) => {
      checkSpans(Mustache.parse(value));
      return value;
    });
    return undefined;
  } catch (error) {
    return `not a valid template: ${errorMessage(error)}`;
  }
}
