// Reads YAML against a schema, and gives the line of each problem.
import { readFile } from 'node:fs/promises';
import { decodeText } from '@dod/runtime';
import { type Document, isMap, isScalar, LineCounter, parseDocument, visit, type YAMLError } from 'yaml';
import type * as z from 'zod';
import {
  ConfigError,
  type ConfigKeyPath,
  createProblemAtPath,
  findYamlNode,
  type YamlProblemAtOffset,
} from './config-error.ts';
import { suggestKnownKey } from './json-schema.ts';
import { findMisreadYamlValues } from './misread-yaml-values.ts';

interface Format<T> {
  schema: z.ZodType<T>;
  /** Changes the document before it is validated. */
  prepare?(document: Document): YamlProblemAtOffset[];
  /** Finds conflicts between keys that are each valid. */
  conflicts(data: T): { path: ConfigKeyPath; message: string }[];
}

const MAX_ALIASES = 2000;
const BOOLEAN_WORDS: Record<string, boolean> = { true: true, yes: true, on: true, false: false, no: false, off: false };

function describeSyntaxError({ code, message, pos: [offset] }: YAMLError, text: string): YamlProblemAtOffset {
  if (code === 'DUPLICATE_KEY') {
    return { offset, message: `the key ${/^["']?([\w.-]*)/.exec(text.slice(offset))?.[1]} is given twice` };
  }
  if (code === 'MULTIPLE_DOCS') return { offset, message: 'expected one YAML document, and a second begins here' };
  if (text.startsWith('${', offset - 1)) return { offset, message: 'between { } or [ ], put quotes around ${NAME}' };
  // What follows a colon in the parser's message is a piece of the file, which may be a secret.
  return { offset, message: `not valid YAML: ${message.split(/(?<! ): /)[0]}` };
}

function findDanglingAliases(document: Document): YamlProblemAtOffset[] {
  const found: YamlProblemAtOffset[] = [];
  const anchors = new Set<string | undefined>();
  visit(document, {
    Value: (_key, { anchor }) => void anchors.add(anchor),
    Alias(_key, alias) {
      const message = 'no anchor has this name. Put quotes around a value that begins with *';
      if (!anchors.has(alias.source)) found.push({ offset: alias.range?.[0] ?? 0, message });
    },
  });
  return found;
}

/**
 * YAML guesses a value's type from its looks, and a variable is always text. Where that is not the type that the key
 * takes, this reads the value again as that type, and drops a key that was left empty. Says whether it changed anything.
 */
function coerceScalar(document: Document, issue: z.core.$ZodIssue, done: Set<unknown>): boolean {
  const { parent, pair, node, exact } = findYamlNode(document, issue.path);
  if (!exact || !isScalar(node) || done.has(node)) return false;
  done.add(node);
  const { value } = node;
  if (value === null) return isMap(parent) && parent.delete(pair?.key);

  const expected = issue.code === 'invalid_type' ? issue.expected : (issue as z.core.$ZodIssueCustom).params?.expected;
  if (expected === 'string') node.value = node.source;
  if (typeof value === 'string') {
    if (expected === 'number' && /^-?\d+(?:\.\d+)?$/.test(value.trim())) node.value = Number(value);
    if (expected === 'boolean') node.value = BOOLEAN_WORDS[value.trim().toLowerCase()] ?? value;
  }
  return node.value !== value;
}

function describeSchemaIssue(document: Document, schema: z.ZodType, issue: z.core.$ZodIssue): YamlProblemAtOffset[] {
  if (issue.code !== 'unrecognized_keys') {
    const missing = issue.input === undefined && !findYamlNode(document, issue.path).exact;
    return [
      createProblemAtPath(document, issue.path, missing ? 'is required' : issue.message.replace(/^Invalid \w+: /, '')),
    ];
  }
  return issue.keys.map((key) => {
    // Without a space after its colon, a value becomes part of the key.
    const shown = key.replace(/([:=\s]).+/s, '$1…');
    const nearest = suggestKnownKey(issue.path, shown, schema);
    const message = `unknown key "${shown}"${nearest ? `. The nearest known key is "${nearest}"` : ''}`;
    return {
      ...createProblemAtPath(document, [...issue.path, key] satisfies ConfigKeyPath, message),
      path: issue.path,
    };
  });
}

function validate<T extends object>(document: Document, format: Format<T>): T | YamlProblemAtOffset[] {
  const done = new Set<unknown>();
  for (;;) {
    const { data, error } = format.schema.safeParse(document.toJS({ maxAliasCount: MAX_ALIASES }) ?? {}, {
      reportInput: true,
    });
    if (!error) {
      const conflicts = format.conflicts(data).map(({ path, message }) => createProblemAtPath(document, path, message));
      return conflicts.length > 0 ? conflicts : data;
    }
    if (error.issues.filter((issue) => coerceScalar(document, issue, done)).length === 0) {
      return error.issues.flatMap((issue) => describeSchemaIssue(document, format.schema, issue));
    }
  }
}

/** The parser does not take a lone CR for a line break, so one leading comment would swallow such a file. */
export function normalizeLineEndings(source: string): string {
  return source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** UTF-8 or UTF-16. A comment in another encoding does no harm, so `parseYaml` refuses such bytes only in keys and values. */
export async function readTextFile(file: string): Promise<string> {
  const bytes = await readFile(file);
  return decodeText(bytes) ?? bytes.toString();
}

/** Throws a `ConfigError`. */
export function parseYamlWithSchema<T extends object>(text: string, file: string, format: Format<T>): T {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, logLevel: 'error' });
  // Only the first syntax error is reported, because it usually causes the others.
  const syntax = [...document.errors, ...document.warnings]
    .slice(0, 1)
    .map((error) => describeSyntaxError(error, text));
  const misread = syntax.length > 0 ? syntax : [...findDanglingAliases(document), ...findMisreadYamlValues(document)];
  const unreadable = misread.length > 0 ? misread : (format.prepare?.(document) ?? []);
  const result = unreadable.length > 0 ? unreadable : validate(document, format);
  if (Array.isArray(result)) throw new ConfigError(file, result, lineCounter);
  return result;
}
