import { RE2JS, RE2JSSyntaxException } from 're2js';
import * as z from 'zod';
import { getLabelValue, type Labels } from './labels.ts';

/** As in Alertmanager: an absent label equals '', and a pattern must match the whole value. */
export interface LabelMatcher {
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
export function parseMatcher(text: string): LabelMatcher {
  const [, name, operator, value] = MATCHER.exec(text.trim()) ?? [];
  if (name === undefined || value === undefined) {
    throw new Error(`${JSON.stringify(text)} is not a matcher: write name="value", with =, !=, =~ or !~`);
  }
  const matcher = { name: unquote(name), operator: operator as LabelMatcher['operator'], value: unquote(value) };
  try {
    compile(matcher);
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException)) throw error;
    // The library's own message quotes the pattern with flags that its writer never gave.
    throw new Error(
      `${JSON.stringify(text)} is not a matcher: its pattern is not valid RE2 (${error.getDescription()})`,
      { cause: error },
    );
  }
  return matcher;
}

export function formatMatcher({ name, operator, value }: LabelMatcher): string {
  return `${/^[\w.]+$/.test(name) ? name : quote(name)}${operator}${quote(value)}`;
}

/** A quoted text, a bracketed part of a pattern such as `{1,3}`, or any one character but a comma. */
const LIST_ITEM = new RegExp(String.raw`(?:${QUOTED}|\{[\d,]+\}|\[[^\][]*\]|\([^()]*\)|[^,])+`, 'gs');
const LONGEST_MATCHER = 2000;

/** Splits a list as Alertmanager writes it, such as `{service=pay, env=prod}`, into its matchers. */
export function splitMatchers(text: string): string[] {
  if (text.length > LONGEST_MATCHER) return [text];
  const list = text.trim().replace(/^\{(.*)\}$/s, '$1');
  const items = (list.match(LIST_ITEM) ?? []).map((item) => item.trim()).filter(Boolean);
  return items.length > 0 ? items : [text];
}

const OTHER_QUOTE = "['`‘’“”„«»「」＂]";
const BAD_NAME = new RegExp(String.raw`${OTHER_QUOTE}|[{}()[\],，\p{Cf}]`, 'u');
const BAD_VALUE = new RegExp(
  String.raw`^${OTHER_QUOTE}|${OTHER_QUOTE}$|[，；\p{Cf}]|[\s;&、][\w.]+\s*(?:=|![=~])`,
  'u',
);

/**
 * Refuses text that can be parsed, but would not match what its writer meant. Only new input is checked, because a
 * stored silence must stay readable.
 */
function checkSpelling(text: string): void {
  const [, name = '', operator = '', value = ''] = MATCHER.exec(text.trim()) ?? [];
  const hasStrayMark = /[,{}]|;$/.test(
    operator.endsWith('~') ? value.replace(/\{[\d,]+\}|\[.*?\]|\(.*?\)/g, '') : value,
  );
  const isBadName = !name.startsWith('"') && BAD_NAME.test(name);
  const isBadValue = !value.startsWith('"') && (hasStrayMark || BAD_VALUE.test(value));
  if (!operator.endsWith('~') && !value.startsWith('"') && /[*|]/.test(value))
    throw new Error(
      `${JSON.stringify(text)} takes * and | literally: write a pattern, as in name=~"pay.*|cart", or put the value in double quotes`,
    );
  if (isBadName || isBadValue)
    throw new Error(
      `${JSON.stringify(text)} is not one matcher: write name="value" with straight double quotes, and give each matcher separately`,
    );
}

/** One matcher as users write it, checked and left as text. */
export const labelMatcherTextSchema = z
  .string()
  .max(LONGEST_MATCHER, { abort: true })
  .superRefine((text, context) => {
    try {
      parseMatcher(text);
      checkSpelling(text);
    } catch (error) {
      context.addIssue({ code: 'custom', message: (error as Error).message });
    }
  });

/** The labels that matchers see. A cluster that was named outside the labels counts as the `cluster` label. */
export function withClusterLabel(labels: Labels, cluster: string): Labels {
  return cluster === '' || Object.hasOwn(labels, 'cluster') ? labels : { ...labels, cluster };
}

function compile({ name, operator, value }: LabelMatcher): (labels: Labels) => boolean {
  const pattern = operator.endsWith('~') ? RE2JS.compile(value, RE2JS.DOTALL) : undefined;
  const wanted = operator.startsWith('=');
  return (labels) =>
    (pattern ? pattern.matches(getLabelValue(labels, name)) : getLabelValue(labels, name) === value) === wanted;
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
