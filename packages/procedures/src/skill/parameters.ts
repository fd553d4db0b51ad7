// From what a person gave to the values that a run uses. No message repeats a value, which may be a secret.
import { DAY, Refusal, SECOND } from '@dod/runtime';
import { closest } from 'fastest-levenshtein';
import { type GivenParams, MOST_TARGETS } from '../run/shapes.ts';
import type { Flow, Parameter, Skill } from './schema.ts';
import { fits, plainName, type Variable, type Variables } from './text.ts';

type Given = NonNullable<GivenParams[string]>;

const LONGEST = 4000;
const EMPTY = { text: '', integer: '', seconds: 0, boolean: false, list: [] };

export function readValue(one: Parameter, given: Given): { value: Variable } | { expected: string } {
  if (one.type === 'list') {
    const parts = [given].flat().flatMap((item) => String(item).split(/[\s,;，、]+/));
    const items = [...new Set(parts.filter(Boolean))];
    if (items.length > MOST_TARGETS) return { expected: `at most ${MOST_TARGETS} items` };
    const bad = items.findIndex((item) => 'expected' in readValue({ ...one, type: 'text' }, item));
    return bad < 0 ? { value: items } : { expected: `item ${bad + 1} to match ${one.pattern ?? 'plain text'}` };
  }
  if (Array.isArray(given)) return { expected: 'one value, not a list' };
  const text = one.secret ? String(given) : String(given).trim();
  if (text.length > LONGEST || /[\p{Cc}\p{Cs}]/u.test(text))
    return { expected: `one line of at most ${LONGEST} characters` };
  if (one.pattern !== undefined && !fits(one.pattern, text)) return { expected: `it to match ${one.pattern}` };
  switch (one.type) {
    case 'text':
      return { value: text };
    case 'integer':
      return /^\d{1,15}$/.test(text) ? { value: Number(text) } : { expected: 'a whole number' };
    case 'seconds':
      return /^\d+(?:\.\d+)?$/.test(text) && Number(text) * SECOND <= 7 * DAY
        ? { value: Number(text) }
        : { expected: 'a number of seconds, up to a week' };
    case 'boolean':
      return /^(?:true|yes|1|false|no|0)$/i.test(text)
        ? { value: /^[ty1]/i.test(text) }
        : { expected: 'true or false' };
  }
}

export function parameterNamed({ parameters }: Skill, key: string): string | undefined {
  const isKey = (name: string): boolean => plainName(name) === plainName(key);
  return Object.entries(parameters).find(([name, { aliases }]) => [name, ...aliases].some(isKey))?.[0];
}

/** The given values under their declared names. An empty one counts as not given. */
export function readParams(skill: Skill, given: GivenParams): Variables {
  const values: Variables = {};
  const faults: string[] = [];
  for (const [key, raw] of Object.entries(given)) {
    const name = parameterNamed(skill, key);
    const one = name && skill.parameters[name];
    if (!name || !one) {
      const nearest = closest(key.toUpperCase(), Object.keys(skill.parameters));
      if (!skill.ignored_parameters.map(plainName).includes(plainName(key)))
        faults.push(`${key} is not one of its parameters${nearest ? ` (the nearest is ${nearest})` : ''}`);
    } else if (raw !== null && String(raw).trim() !== '') {
      const read = readValue(one, raw);
      if ('expected' in read) faults.push(`${name}: expected ${read.expected}`);
      else if (name in values && String(values[name]) !== String(read.value)) faults.push(`${name} is given twice`);
      else values[name] = read.value;
    }
  }
  if (faults.length > 0) throw new Refusal('invalid', `${skill.name} cannot run. ${faults.slice(0, 10).join('; ')}.`);
  return values;
}

export interface BoundParams {
  /** All but the secret ones. */
  params: Variables;
  secrets: Record<string, string>;
  missing: string[];
}

/** `values` come from `readParams`. */
export function bindParams(skill: Skill, flow: Flow, values: Variables): BoundParams {
  const declared = Object.entries(skill.parameters);
  const defaults = readParams(skill, Object.fromEntries(declared.map(([name, one]) => [name, one.default ?? null])));
  const bound: BoundParams = { params: {}, secrets: {}, missing: [] };
  for (const [name, one] of declared) {
    const value = values[name] ?? defaults[name];
    const needed = (one.required && !flow.without.includes(name)) || flow.targets?.from === name;
    if (value === undefined && needed) bound.missing.push(name);
    if (!one.secret) bound.params[name] = value ?? EMPTY[one.type];
    else if (value !== undefined) bound.secrets[name] = String(value);
  }
  return bound;
}

/** The name that is meant: the same in any style, or the only one that holds all of the given words. */
export function pick(what: string, given: string | undefined, names: string[]): string {
  const wordsOf = (name: string): string[] => name.toLowerCase().split(/[-_\s]+/);
  const near = names.filter((name) => wordsOf(given ?? name).every((word) => wordsOf(name).includes(word)));
  const same = names.find((name) => plainName(name) === plainName(given ?? name));
  const meant = same ?? (near.length === 1 ? near[0] : undefined);
  if (!meant) throw new Refusal('invalid', `There is no ${what} ${given}. Choose one of: ${names.join(', ')}.`);
  return meant;
}
