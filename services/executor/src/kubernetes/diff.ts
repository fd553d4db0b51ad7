// The difference between two objects: as a merge patch for the API server, and as lines for a person.
import { isDeepStrictEqual } from 'node:util';
import type { Redact } from '@dod/observations';
import type { ActionPreview } from '@dod/procedures';
import { type Language, Refusal, type Text, text } from '@dod/runtime';
import { diffArrays } from 'diff';

type Fields = Record<string, unknown>;

const LONGEST_VALUE = 500;
const MOST_EDITS = 500;

const tooManyEdits = (path: string): Text =>
  text(
    `Over ${MOST_EDITS} lines of ${path} would change, too many to review.`,
    `${path} 将有超过 ${MOST_EDITS} 行变更，无法审阅。`,
  );

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** RFC 7386. A list is replaced whole, which is safe under a resourceVersion precondition. */
export function createMergePatch(before: object, after: object): Fields {
  const changes = Object.keys({ ...before, ...after }).flatMap((key) => {
    const [from, to] = [(before as Fields)[key], (after as Fields)[key]];
    if (isDeepStrictEqual(from, to)) return [];
    return [[key, isFields(from) && isFields(to) ? createMergePatch(from, to) : (to ?? null)]];
  });
  return Object.fromEntries(changes);
}

/** `name` is what the value is called by its author, such as the variable that holds it. */
type Leaf = [path: string, { text: string; name?: string }];

function listLeaves(value: unknown, path: string, name?: string): Leaf[] {
  if (value === undefined || value === null) return [];
  if (isFields(value)) {
    const usersKeys = /\.(?:annotations|labels|volumeAttributes|options)$/.test(path);
    return Object.entries(value).flatMap(([key, field]) => {
      const holder = key === 'value' && typeof value.name === 'string' ? value.name : undefined;
      return listLeaves(field, `${path}.${key}`, usersKeys ? key : holder);
    });
  }
  if (!Array.isArray(value)) return [[path, { text: typeof value === 'string' ? value : JSON.stringify(value), name }]];
  // A command stays on one line, so that the redactor sees each flag beside its value.
  if (!value.some(isFields)) return value.length > 0 ? [[path, { text: value.join(' ') }]] : [];
  const names = value.map((item: Fields) => item.name);
  const byName = names.every((one) => typeof one === 'string') && new Set(names).size === names.length;
  return value.flatMap((item, index) => {
    const at = `${path}[${byName ? names[index] : index}]`;
    const fields = listLeaves(item, at);
    return byName && fields.length > 1 ? fields.filter(([field]) => field !== `${at}.name`) : fields;
  });
}

function truncate(value: string): string {
  const characters = Array.from(value);
  return characters.slice(0, LONGEST_VALUE).join('') + (characters.length > LONGEST_VALUE ? '…' : '');
}

/** An effect that no field shows. A plain string in it is a name or a value, which is not translated. */
export interface Consequence {
  path: Text | string;
  before: Text | string | null;
  after: Text | string;
}

export function localizeConsequence(
  { path, before, after }: Consequence,
  language: Language,
): ActionPreview['diff'][number] {
  const localize = (part: Text | string): string => (typeof part === 'string' ? part : part[language]);
  return { path: localize(path), before: before && localize(before), after: localize(after) };
}

/** The fields of the spec that differ. Items of a list are matched by name where they have one. */
export function diffSpecs(before: object, after: object, redact: Redact): ActionPreview['diff'] {
  const [from, to] = [new Map(listLeaves(before, 'spec')), new Map(listLeaves(after, 'spec'))];
  const show = (leaf: Leaf[1] | undefined): string | null => (leaf ? truncate(redact(leaf.text, leaf.name)) : null);
  return [...new Set([...from.keys(), ...to.keys()])]
    .filter((path) => from.get(path)?.text !== to.get(path)?.text)
    .map((path) => ({ path, before: show(from.get(path)), after: show(to.get(path)) }));
}

/** A file's lines that differ, each under its number. */
function diffLines(path: string, before: string, after: string, language: Language): ActionPreview['diff'] {
  const changes = diffArrays(before.split('\n'), after.split('\n'), { maxEditLength: MOST_EDITS });
  if (!changes) throw new Refusal('too_large', tooManyEdits(path));
  const next = { before: 1, after: 1 };
  return changes.flatMap(({ added, removed, value: lines }): ActionPreview['diff'] => {
    const first = added ? next.after : next.before;
    if (!added) next.before += lines.length;
    if (!removed) next.after += lines.length;
    if (!added && !removed) return [];
    return lines.map(truncate).map((line, index) => ({
      path: text(`${path} line ${first + index}`, `${path} 第 ${first + index} 行`)[language],
      before: removed ? line : null,
      after: added ? line : null,
    }));
  });
}

/** The keys of a ConfigMap that differ. A value is redacted whole first, as a secret may span its lines. */
export function diffConfigMapData(
  before: Fields,
  after: Fields,
  redact: Redact,
  language: Language,
): ActionPreview['diff'] {
  return Object.keys({ ...before, ...after }).flatMap((key) => {
    if (before[key] === after[key]) return [];
    const [from, to] = [before[key], after[key]].map((value) =>
      typeof value === 'string' ? redact(value, key) : null,
    );
    if (from && to && (from + to).includes('\n')) return diffLines(`data.${key}`, from, to, language);
    const show = (value: string | null = null): string | null => value && truncate(value);
    return [{ path: `data.${key}`, before: show(from), after: show(to) }];
  });
}
