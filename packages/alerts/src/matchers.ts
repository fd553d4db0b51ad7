import { RE2JS } from 're2js';
import * as z from 'zod';
import { getLabel, type Labels } from './labels.ts';

/** As in Alertmanager: an absent label equals '', and a pattern must match the whole value. */
export interface Matcher {
  name: string;
  operator: '=' | '!=' | '=~' | '!~';
  value: string;
}

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
const MATCHER = new RegExp(String.raw`^(${QUOTED}|[^\s"=!~]+)\s*(=~|!~|!=|=)\s*(${QUOTED}|(?:[^\s"=~][^"]*)?)$`, 's');

function unquote(text: string): string {
  return text.startsWith('"') ? text.slice(1, -1).replace(/\\(["\\])/g, '$1') : text;
}

function quote(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

/** Reads `service="cart"` or `pod=~cart-.*`. Throws an error that says what is wrong. */
export function parseMatcher(text: string): Matcher {
  const [, name, operator, value] = MATCHER.exec(text.trim()) ?? [];
  if (name === undefined || value === undefined) {
    throw new Error(`${JSON.stringify(text)} is not a matcher: write name="value", with =, !=, =~ or !~`);
  }
  const matcher = { name: unquote(name), operator: operator as Matcher['operator'], value: unquote(value) };
  compile(matcher);
  return matcher;
}

export function formatMatcher({ name, operator, value }: Matcher): string {
  return `${/^[\w.]+$/.test(name) ? name : quote(name)}${operator}${quote(value)}`;
}

/** A matcher as users write it, checked and left as text. */
export const matcherSchema = z
  .string()
  .max(2000)
  .superRefine((text, context) => {
    try {
      parseMatcher(text);
    } catch (error) {
      context.addIssue({ code: 'custom', message: (error as Error).message });
    }
  });

function compile({ name, operator, value }: Matcher): (labels: Labels) => boolean {
  const pattern = operator.endsWith('~') ? RE2JS.compile(value, RE2JS.DOTALL) : undefined;
  const wanted = operator.startsWith('=');
  return (labels) => (pattern ? pattern.matches(getLabel(labels, name)) : getLabel(labels, name) === value) === wanted;
}

const compiled = new WeakMap<readonly string[], (labels: Labels) => boolean>();

/** A test that passes when every matcher does. Compiled once for each list. */
export function compileMatchers(texts: readonly string[]): (labels: Labels) => boolean {
  let test = compiled.get(texts);
  if (!test) {
    const tests = texts.map((text) => compile(parseMatcher(text)));
    test = (labels) => tests.every((one) => one(labels));
    compiled.set(texts, test);
  }
  return test;
}
