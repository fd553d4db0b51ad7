import { redactConfigMapData } from '../../api/convert/index.ts';
import type { ConfigMap } from '../../model/kinds.ts';
import type { KubectlOutputContext, ObjectFields } from '../value-parsers.ts';
import type { DescribeSection } from './section.ts';

/** Values are printed as they are, with no indentation, each under its key and a rule. */
export function parseConfigMap({ lines }: DescribeSection, { redact }: KubectlOutputContext): ObjectFields<ConfigMap> {
  const [data, binary, events] = [
    lines.indexOf('Data'),
    lines.lastIndexOf('BinaryData'),
    lines.findLastIndex((line) => line.startsWith('Events:')),
  ];
  if (data === -1) return {};
  const end = [binary, events].find((at) => at > data);
  const [, ...pieces] = lines
    .slice(data + 2, end)
    .join('\n')
    .split(/^([\w.-]+):\n----$/m);
  const entries = pieces.flatMap((key, index) =>
    index % 2 ? [] : [[key, pieces[index + 1]?.slice(1).trimEnd() ?? ''] as const],
  );
  const binaryKeys =
    binary === -1 ? [] : lines.slice(binary).flatMap((line) => /^([\w.-]+): \d+ bytes/.exec(line)?.[1] ?? []);
  return {
    keys: [...entries.map(([key]) => key), ...binaryKeys],
    data: redactConfigMapData(Object.fromEntries(entries), redact),
  };
}
