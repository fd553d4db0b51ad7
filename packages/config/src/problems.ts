import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type LineCounter, type Pair } from 'yaml';

export type Path = PropertyKey[];

/** Something wrong, at an offset in the text. */
export interface Fault {
  offset: number;
  path?: Path;
  message: string;
}

export interface Problem {
  line: number;
  /** Such as `teams[0].rota`. Empty when it concerns no one key. */
  key: string;
  message: string;
}

function keyOf(path: Path): string {
  return path
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : `${index > 0 ? '.' : ''}${String(step)}`))
    .join('');
}

export class ConfigError extends Error {
  override readonly name = 'ConfigError';
  readonly problems: Problem[];

  constructor(file: string, faults: Fault[], lines: LineCounter) {
    const problems = faults
      .toSorted((a, b) => a.offset - b.offset)
      .map(({ offset, path = [], message }) => ({ line: lines.linePos(offset).line, key: keyOf(path), message }));
    super(problems.map(({ line, key, message }) => `${file}, line ${line}: ${key && `${key}: `}${message}`).join('\n'));
    this.problems = problems;
  }
}

interface Place {
  node: unknown;
  parent?: unknown;
  pair?: Pair;
  /** False when the path leads beyond what the file has, and this is the last place on the way. */
  exact: boolean;
}

/** One step down, through aliases and `<<` merges. */
function descend(document: Document, from: unknown, step: PropertyKey): Place | undefined {
  const parent = isAlias(from) ? from.resolve(document) : from;
  if (isSeq(parent) && typeof step === 'number') return { parent, node: parent.items[step], exact: true };
  if (!isMap(parent)) return undefined;
  const pair = parent.items.find(({ key }) => isScalar(key) && String(key.value) === step);
  if (pair) return { parent, pair, node: isAlias(pair.value) ? pair.value.resolve(document) : pair.value, exact: true };
  const merged = parent.items.find(({ key }) => isScalar(key) && key.source === '<<')?.value;
  return (isSeq(merged) ? merged.items : [merged]).map((source) => descend(document, source, step)).find(Boolean);
}

export function locate(document: Document, path: Path): Place {
  let place: Place = { node: document.contents, exact: true };
  for (const step of path) {
    const next = descend(document, place.node, step);
    if (!next) return { ...place, exact: false };
    place = next;
  }
  return place;
}

export function faultAt(document: Document, path: Path, message: string): Fault {
  const { pair, node } = locate(document, path);
  const shown = pair?.key ?? node;
  return { offset: (isNode(shown) && shown.range?.[0]) || 0, path, message };
}
