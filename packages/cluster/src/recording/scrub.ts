// A recording leaves the machine, so whatever the model does not need is dropped from it, and the rest is redacted.
import { stripVTControlCharacters } from 'node:util';
import type { Redact } from '@dod/observations';
import { CHECKSUM_ANNOTATION_PATTERN, RELEASE_ANNOTATION_PATTERN, shortenChecksum } from '../api/convert/provenance.ts';
import { parseKubectlCommand } from '../kubectl-output/command-line.ts';
import { DescribeSection } from '../kubectl-output/describe/section.ts';
import { splitOnce } from '../kubectl-output/value-parsers.ts';

/** Other annotations are dropped, as they may hold anything, such as a copy of the whole manifest. */
const NEEDED_ANNOTATION =
  /^(?:(?:deployment\.kubernetes|rollout\.argoproj)\.io\/revision(?:-history)?|storageclass\.kubernetes\.io\/is-default-class)\b/;
/** A label key such as `secret` does not make its value a secret, so these are redacted without their keys. */
const LABEL_SETS = new Set(['labels', 'matchLabels', 'selector', 'nodeSelector']);

type Json = Record<string, unknown>;

/** Gives the annotation as it is kept, if it is. */
function scrubAnnotation([key, value]: [string, unknown]): [string, unknown][] {
  if (CHECKSUM_ANNOTATION_PATTERN.test(key)) return [[key, shortenChecksum(String(value))]];
  return NEEDED_ANNOTATION.test(key) || RELEASE_ANNOTATION_PATTERN.test(key) ? [[key, value]] : [];
}

/** The times of writes to these fields are the only record of a rollback, a Helm revision or a new configuration. */
const DATED_FIELDS = ['f:revision', 'f:data', 'f:binaryData', 'f:spec'];

function scrubFields({ command, args, annotations, managedFields, binaryData, ...rest }: Json): Json {
  // A password is often the argument after its flag, so they are redacted as one line.
  const isLine = Array.isArray(command) || Array.isArray(args);
  return {
    ...rest,
    ...(isLine ? { command: [([command ?? [], args ?? []].flat() as string[]).join(' ')] } : { command, args }),
    annotations: annotations && Object.fromEntries(Object.entries(annotations).flatMap(scrubAnnotation)),
    binaryData: binaryData && Object.fromEntries(Object.keys(binaryData).map((key) => [key, ''])),
    managedFields: Array.isArray(managedFields)
      ? managedFields.flatMap(({ time, manager, fieldsV1 }) => {
          const owned = DATED_FIELDS.filter((field) => fieldsV1?.[field]);
          return owned.length > 0
            ? { time, manager, fieldsV1: Object.fromEntries(owned.map((field) => [field, {}])) }
            : [];
        })
      : undefined,
  };
}

function scrubJson(value: unknown, redact: Redact, name?: string): unknown {
  if (typeof value === 'string') return redact(value, name);
  if (Array.isArray(value)) return value.map((item) => scrubJson(item, redact));
  if (typeof value !== 'object' || value === null) return value;
  const isFreeForm = name === 'data' || LABEL_SETS.has(name ?? '');
  const fields = isFreeForm ? (value as Json) : scrubFields(value as Json);
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => {
      if (typeof field === 'string' && LABEL_SETS.has(name ?? '')) return [key, redact(field)];
      if (name === 'annotations' && CHECKSUM_ANNOTATION_PATTERN.test(key)) return [key, field];
      return [key, scrubJson(field, redact, key === 'value' && typeof fields.name === 'string' ? fields.name : key)];
    }),
  );
}

const buildBlockPattern = (keys: string): RegExp =>
  new RegExp(String.raw`^( *)(?:${keys}):.*(?:\n\1(?: .*|Args:))*`, 'gm');

function scrubDescription(text: string, redact: Redact): string {
  const parseBlock = (block: string): DescribeSection =>
    new DescribeSection(block.split('\n', 1)[0] ?? '', block.split('\n').slice(1));
  const print = (margin: string, key: string, lines: string[]): string =>
    [`${margin}${key}:`, ...lines].join(`\n${margin}  `);
  return text
    .replace(buildBlockPattern('Annotations'), (block, margin: string) =>
      print(
        margin,
        'Annotations',
        parseBlock(block).items.flatMap((line) => scrubAnnotation(splitOnce(line, ':')).map((pair) => pair.join(': '))),
      ),
    )
    .replace(buildBlockPattern('Command|Args'), (block, margin: string) =>
      print(margin, 'Command', [
        redact(
          parseBlock(block)
            .items.filter((line) => line !== 'Args:')
            .join(' '),
        ),
      ]),
    )
    .replace(buildBlockPattern('Environment'), (block, margin: string) => {
      const variables = parseBlock(block).parts.map(({ key, items }) => `${key}:  ${redact(items.join('\n'), key)}`);
      return print(
        margin,
        'Environment',
        variables.map((line) => line.replaceAll('\n', `\n${margin}    `)),
      );
    })
    .replace(
      /^([\w.-]+):\n----\n([\s\S]*?)(?=\n+(?:[\w.-]+:\n----\n|BinaryData\n====|Events: +<none>\s*$(?![\s\S])))/gm,
      (_, key: string, value: string) => `${key}:\n----\n${redact(value, key)}`,
    );
}

export function scrubKubectlOutput(line: string, output: string | object, redact: Redact): string {
  const command = parseKubectlCommand(line);
  const isJson = typeof output !== 'string' || (command?.output === 'json' && output.startsWith('{'));
  if (isJson) return JSON.stringify(scrubJson(typeof output === 'string' ? JSON.parse(output) : output, redact));
  return redact(command?.verb === 'describe' ? scrubDescription(output, redact) : stripVTControlCharacters(output));
}
