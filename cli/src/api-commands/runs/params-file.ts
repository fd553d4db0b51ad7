// A parameters file: JSON, YAML or KEY=VALUE lines. It may hold a secret, so no error repeats a value.
import { dirname, resolve } from 'node:path';
import type { ParamsInput } from '@dod/procedures';
import { LineCounter, parseDocument, visit } from 'yaml';
import { translate } from '../../language.ts';
import { readTextFile } from '../read-text-file.ts';

type Entry = [name: string, value: unknown];

const ASSIGNMENT = /^(?:export\s+)?([A-Za-z_][\w.-]*)\s*=(.*)$/;
/** Keys that only group parameters. */
const GROUP = /^(?:params|parameters|control)$/i;

const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isBlank = (line: string): boolean => /^(?:#|$)/.test(line);

function unquote(text: string): string {
  const quoted = /^(["'])(.*?)\1\s*(?:#.*)?$/.exec(text.trim());
  return quoted?.[2] ?? (text.split(/\s#(?!\S)/)[0] ?? '').trim();
}

function parseAssignments(lines: string[], file: string): Entry[] {
  return lines.flatMap((line, index): Entry[] => {
    if (isBlank(line)) return [];
    const [, name, value = ''] = ASSIGNMENT.exec(line) ?? [];
    if (!name)
      throw new Error(
        translate(`${file}:${index + 1}: expected NAME=VALUE.`, `${file}:${index + 1}：应为 NAME=VALUE。`),
      );
    return [[name, unquote(value)]];
  });
}

/** JSON is YAML too. A number stays as it was written, or version 2.10 would become 2.1. */
function parseYaml(text: string, file: string): Entry[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: 'error', uniqueKeys: false });
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const hint =
      fault.code === 'BAD_DQ_ESCAPE'
        ? translate(' Between double quotes, write each \\ as \\\\.', '在双引号内，每个 \\ 都要写成 \\\\。')
        : '';
    throw new Error(
      translate(
        `${file}:${lineCounter.linePos(fault.pos[0]).line}: not valid JSON or YAML.${hint}`,
        `${file}:${lineCounter.linePos(fault.pos[0]).line}：不是有效的 JSON 或 YAML。${hint}`,
      ),
    );
  }
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'number') node.value = node.source;
    },
    Alias(_key, node) {
      const { line } = lineCounter.linePos(node.range?.[0] ?? 0);
      throw new Error(
        translate(
          `${file}:${line}: put quotes around a value that begins with *.`,
          `${file}:${line}：以 * 开头的值请加上引号。`,
        ),
      );
    },
    Map(_key, { items }) {
      const names = new Set<string>();
      for (const name of items.map(({ key }) => String(key))) {
        if (names.has(name))
          throw new Error(translate(`${file}: ${name} is given twice.`, `${file}：${name} 重复给出。`));
        names.add(name);
      }
    },
  });
  const data: unknown = document.toJS();
  if (!isMap(data))
    throw new Error(
      translate(
        `${file}: expected names with their values, as JSON, YAML or NAME=VALUE lines.`,
        `${file}：应为名称及其值，格式为 JSON、YAML 或 NAME=VALUE 行。`,
      ),
    );
  return Object.entries(data).flatMap(([name, value]): Entry[] =>
    GROUP.test(name) && isMap(value) ? Object.entries(value) : [[name, value]],
  );
}

function parseReference(value: unknown): { env?: unknown; file?: unknown } {
  if (typeof value !== 'string') return isMap(value) && Object.keys(value).length === 1 ? value : {};
  const [, braced, env, file] = /^(?:\$\{(\w+)\}|env:(\w+)|file:(?!\/\/)(.+))$/.exec(value) ?? [];
  return { env: braced ?? env, file };
}

async function resolveValue([name, value]: Entry, file: string): Promise<ParamsInput[string]> {
  const reference = parseReference(value);
  if (typeof reference.file === 'string') return (await readTextFile(resolve(dirname(file), reference.file))).trim();
  if (typeof reference.env === 'string') {
    const found = process.env[reference.env];
    if (!found)
      throw new Error(
        translate(
          `${file}: ${name} refers to the variable ${reference.env}, which is not set.`,
          `${file}：${name} 引用的变量 ${reference.env} 未设置。`,
        ),
      );
    return found;
  }
  if ([value].flat().some((item) => typeof item === 'object' && item !== null))
    throw new Error(
      translate(
        `${file}: ${name} must be a value, a list, {env: NAME} or {file: PATH}.`,
        `${file}：${name} 必须是值、列表、{env: NAME} 或 {file: PATH}。`,
      ),
    );
  return value as ParamsInput[string];
}

export async function readParamsFile(file: string): Promise<ParamsInput> {
  // Editors allow // lines in JSON, and text copied from a wiki has no-break spaces.
  const text = (await readTextFile(file)).replace(/^[ \t]*\/\/.*/gm, '').replace(/^([\w -]+:)\u00a0/gm, '$1 ');
  const lines = text.split('\n').map((line) => line.trim());
  const first = lines.find((line) => !isBlank(line));
  const entries = !first || ASSIGNMENT.test(first) ? parseAssignments(lines, file) : parseYaml(text, file);
  const params = new Map<string, ParamsInput[string]>();
  for (const entry of entries) {
    const [name] = entry;
    // Without a space after its colon, a value becomes part of the name.
    if (/[:=]/.test(name))
      throw new Error(
        translate(
          `${file}: put a space after the colon of ${name.split(/[:=]/)[0]}.`,
          `${file}：请在 ${name.split(/[:=]/)[0]} 的冒号后加一个空格。`,
        ),
      );
    const value = await resolveValue(entry, file);
    if (params.has(name) && String(params.get(name)) !== String(value))
      throw new Error(translate(`${file}: ${name} is given twice.`, `${file}：${name} 重复给出。`));
    params.set(name, value);
  }
  return Object.fromEntries(params);
}
