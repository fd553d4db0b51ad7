// A recording leaves the machine, so whatever the model does not need is dropped from it, and the rest is redacted.
import { stripVTControlCharacters } from 'node:util';
import type { Redact } from '@dod/observations';
import { parseKubectlCommand } from '../kubectl-output/command-line.ts';
import { DescribeSection } from '../kubectl-output/describe/section.ts';

/** Other annotations are dropped, as they may hold anything, such as a copy of the whole manifest. */
const NEEDED_ANNOTATION =
  /^(?:deployment\.kubernetes\.io\/revision(?:-history)?|storageclass\.kubernetes\.io\/is-default-class)\b/;
/** A label key such as `secret` does not make its value a secret, so these are redacted without their keys. */
const LABEL_SETS = new Set(['labels', 'matchLabels', 'selector', 'nodeSelector']);

type Json = Record<string, unknown>;

function scrubFields({ command, args, annotations, managedFields, binaryData, ...rest }: Json): Json {
  // A password is often the argument after its flag, so they are redacted as one line.
  const isLine = Array.isArray(command) || Array.isArray(args);
  return {
    ...rest,
    ...(isLine ? { command: [([command ?? [], args ?? []].flat() as string[]).join(' ')] } : { command, args }),
    annotations:
      annotations && Object.fromEntries(Object.entries(annotations).filter(([key]) => NEEDED_ANNOTATION.test(key))),
    binaryData: binaryData && Object.fromEntries(Object.keys(binaryData).map((key) => [key, ''])),
    // This is the only record of when a ControllerRevision was rolled out.
    managedFields: Array.isArray(managedFields)
      ? managedFields.flatMap(({ time, fieldsV1 }) =>
          fieldsV1?.['f:revision'] ? { time, fieldsV1: { 'f:revision': {} } } : [],
        )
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
        parseBlock(block).items.filter((line) => NEEDED_ANNOTATION.test(line)),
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

export function scrubOutput(line: string, output: string | object, redact: Redact): string {
  const command = parseKubectlCommand(line);
  const isJson = typeof output !== 'string' || (command?.output === 'json' && output.startsWith('{'));
  if (isJson) return JSON.stringify(scrubJson(typeof output === 'string' ? JSON.parse(output) : output, redact));
  return redact(command?.verb === 'describe' ? scrubDescription(output, redact) : stripVTControlCharacters(output));
}
