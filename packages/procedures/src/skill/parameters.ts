// Parses and binds the parameters of a run. No message repeats a value, because it may be a secret.
import { DAY_MS, findClosestName, joinTexts, Refusal, SECOND_MS, type Text, text } from '@dod/runtime';
import { MAX_TARGET_HOSTS, type ParamsInput } from '../run/schemas.ts';
import type { Skill, SkillFlow, SkillParameter } from './schema.ts';
import { matchesWholeRegex, normalizeName, type TemplateValue, type TemplateVariables } from './templates.ts';

type Given = NonNullable<ParamsInput[string]>;

const MAX_LENGTH = 4000;
const EMPTY = { text: '', integer: '', seconds: 0, boolean: false, list: [] };

export function splitListParam(given: Given): string[] {
  const parts = [given].flat().flatMap((item) => String(item).split(/[\s,;，、]+/));
  return [...new Set(parts.filter(Boolean))];
}

export function parseParamValue(
  parameter: SkillParameter,
  given: Given,
): { value: TemplateValue } | { expected: Text } {
  if (parameter.type === 'list') {
    const items = splitListParam(given);
    if (items.length > MAX_TARGET_HOSTS)
      return { expected: text(`at most ${MAX_TARGET_HOSTS} items`, `最多 ${MAX_TARGET_HOSTS} 项`) };
    const bad = items.findIndex((item) => 'expected' in parseParamValue({ ...parameter, type: 'text' }, item));
    if (bad < 0) return { value: items };
    return {
      expected: text(
        `item ${bad + 1} to match ${parameter.pattern ?? 'plain text'}`,
        `第 ${bad + 1} 项匹配 ${parameter.pattern ?? '纯文本'}`,
      ),
    };
  }
  if (Array.isArray(given)) return { expected: text('one value, not a list', '单个值，而非列表') };
  const value = parameter.secret ? String(given) : String(given).trim();
  if (value.length > MAX_LENGTH || /[\p{Cc}\p{Cs}]/u.test(value))
    return { expected: text(`one line of at most ${MAX_LENGTH} characters`, `单行且不超过 ${MAX_LENGTH} 个字符`) };
  if (parameter.pattern !== undefined && !matchesWholeRegex(parameter.pattern, value))
    return { expected: text(`it to match ${parameter.pattern}`, `匹配 ${parameter.pattern}`) };
  switch (parameter.type) {
    case 'text':
      return { value };
    case 'integer':
      return /^\d{1,15}$/.test(value) ? { value: Number(value) } : { expected: text('a whole number', '整数') };
    case 'seconds':
      return /^\d+(?:\.\d+)?$/.test(value) && Number(value) * SECOND_MS <= 7 * DAY_MS
        ? { value: Number(value) }
        : { expected: text('a number of seconds, up to a week', '秒数，最长一周') };
    case 'boolean':
      return /^(?:true|yes|1|false|no|0)$/i.test(value)
        ? { value: /^[ty1]/i.test(value) }
        : { expected: text('true or false', 'true 或 false') };
  }
}

export function findParamName({ parameters }: Skill, key: string): string | undefined {
  const isKey = (name: string): boolean => normalizeName(name) === normalizeName(key);
  return Object.entries(parameters).find(([name, { aliases }]) => [name, ...aliases].some(isKey))?.[0];
}

/** The given values under their declared names. An empty one counts as not given. */
export function parseParams(skill: Skill, given: ParamsInput): TemplateVariables {
  const values: TemplateVariables = {};
  const faults: Text[] = [];
  for (const [key, raw] of Object.entries(given)) {
    const name = findParamName(skill, key);
    const parameter = name && skill.parameters[name];
    if (!name || !parameter) {
      const nearest = findClosestName(key, Object.keys(skill.parameters));
      const hint = nearest ? text(` (the nearest is ${nearest})`, `（最接近的是 ${nearest}）`) : text('', '');
      if (!skill.ignored_parameters.map(normalizeName).includes(normalizeName(key)))
        faults.push(text(`${key} is not one of its parameters${hint.en}`, `${key} 不是它的参数${hint['zh-CN']}`));
    } else if (raw !== null && String(raw).trim() !== '') {
      const read = parseParamValue(parameter, raw);
      if ('expected' in read)
        faults.push(text(`${name}: expected ${read.expected.en}`, `${name}：要求${read.expected['zh-CN']}`));
      else if (name in values && String(values[name]) !== String(read.value))
        faults.push(text(`${name} is given twice`, `${name} 重复给出`));
      else values[name] = read.value;
    }
  }
  if (faults.length === 0) return values;
  const list = joinTexts(faults.slice(0, 10), text('; ', '；'));
  throw new Refusal(
    'invalid',
    text(`${skill.name} cannot run. ${list.en}.`, `${skill.name} 无法执行。${list['zh-CN']}。`),
  );
}

export interface BoundParams {
  /** Every parameter except the secret ones. */
  params: TemplateVariables;
  secrets: Record<string, string>;
  missing: string[];
}

/** `values` come from `readParams`. */
export function bindParams(skill: Skill, flow: SkillFlow, values: TemplateVariables): BoundParams {
  const declared = Object.entries(skill.parameters);
  const defaults = parseParams(
    skill,
    Object.fromEntries(declared.map(([name, parameter]) => [name, parameter.default ?? null])),
  );
  const bound: BoundParams = { params: {}, secrets: {}, missing: [] };
  for (const [name, parameter] of declared) {
    const value = values[name] ?? defaults[name];
    const needed = (parameter.required && !flow.without.includes(name)) || flow.targets?.from === name;
    if (value === undefined && needed) bound.missing.push(name);
    if (!parameter.secret) bound.params[name] = value ?? EMPTY[parameter.type];
    else if (value !== undefined) bound.secrets[name] = String(value);
  }
  return bound;
}

const NAMED_IN_CHINESE = { procedure: '流程', intent: '意图', strategy: '策略' };

/** Finds the name that equals `given` in any letter case or style, or else the only one that has all of its words. */
export function matchNameLoosely(
  what: keyof typeof NAMED_IN_CHINESE,
  given: string | undefined,
  names: string[],
): string {
  const splitWords = (name: string): string[] => name.toLowerCase().split(/[-_\s]+/);
  const near = names.filter((name) => splitWords(given ?? name).every((word) => splitWords(name).includes(word)));
  const same = names.find((name) => normalizeName(name) === normalizeName(given ?? name));
  const meant = same ?? (near.length === 1 ? near[0] : undefined);
  if (!meant)
    throw new Refusal(
      'invalid',
      text(
        `There is no ${what} ${given}. Choose one of: ${names.join(', ')}.`,
        `没有${NAMED_IN_CHINESE[what]} ${given}。可选：${names.join('、')}。`,
      ),
    );
  return meant;
}
