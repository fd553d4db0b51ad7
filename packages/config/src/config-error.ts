import { type Document, isAlias, isMap, isNode, isScalar, isSeq, type LineCounter, type Pair } from 'yaml';

export type ConfigKeyPath = PropertyKey[];

/** A problem at a character offset in the file. */
export interface YamlProblemAtOffset {
  offset: number;
  path?: ConfigKeyPath;
  message: string;
}

interface ConfigProblem {
  line: number;
  /** Such as `teams[0].rota`. Empty when it concerns no one key. */
  key: string;
  message: string;
}

function formatKeyPath(path: ConfigKeyPath): string {
  return path
    .map((step, index) => (typeof step === 'number' ? `[${step}]` : `${index > 0 ? '.' : ''}${String(step)}`))
    .join('');
}

export class ConfigError extends Error {
  override readonly name = 'ConfigError';
  readonly problems: ConfigProblem[];

  constructor(file: string, found: YamlProblemAtOffset[], lines: LineCounter) {
    const problems = found
      .toSorted((a, b) => a.offset - b.offset)
      .map(({ offset, path = [], message }) => ({
        line: lines.linePos(offset).line,
        key: formatKeyPath(path),
        message,
      }));
    super(problems.map(({ line, key, message }) => `${file}, line ${line}: ${key && `${key}: `}${message}`).join('\n'));
    this.problems = problems;
  }
}

interface NodeLocation {
  node: unknown;
  parent?: unknown;
  pair?: Pair;
  /** False if the file lacks the path, in which case this is its nearest ancestor. */
  exact: boolean;
}

/** Finds a child node, following aliases and `<<` merges. */
function descend(document: Document, from: unknown, step: PropertyKey): NodeLocation | undefined {
  const parent = isAlias(from) ? from.resolve(document) : from;
  if (isSeq(parent) && typeof step === 'number') return { parent, node: parent.items[step], exact: true };
  if (!isMap(parent)) return undefined;
  const pair = parent.items.find(({ key }) => isScalar(key) && String(key.value) === step);
  if (pair) return { parent, pair, node: isAlias(pair.value) ? pair.value.resolve(document) : pair.value, exact: true };
  const merged = parent.items.find(({ key }) => isScalar(key) && key.source === '<<')?.value;
  return (isSeq(merged) ? merged.items : [merged]).map((source) => descend(document, source, step)).find(Boolean);
}

export function findYamlNode(document: Document, path: ConfigKeyPath): NodeLocation {
  let place: NodeLocation = { node: document.contents, exact: true };
  for (const step of path) {
    const next = descend(document, place.node, step);
    if (!next) return { ...place, exact: false };
    place = next;
  }
  return place;
}

export function createProblemAtPath(document: Document, path: ConfigKeyPath, message: string): YamlProblemAtOffset {
  const { pair, node } = findYamlNode(document, path);
  const shown = pair?.key ?? node;
  return { offset: (isNode(shown) && shown.range?.[0]) || 0, path, message };
}
