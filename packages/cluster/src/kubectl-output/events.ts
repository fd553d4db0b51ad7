import type { UnredactedClusterEvent } from '../api/convert/events.ts';
import { parseKind } from '../model/kinds.ts';
import type { ObjectRef } from '../model/object.ts';
import type { DescribeSection } from './describe/section.ts';
import { ageToDate, parseInteger, splitOnce } from './value-parsers.ts';

const AGE = String.raw`(?<age>[\w<>]+)(?: \(x(?<count>\d+) over [\w<>]+\))?`;
const TYPE = String.raw`(?<type>Normal|Warning)\s+(?<reason>\S+)`;
/** By pattern and not by column, as `| tail` cuts off the headings, and a message of several lines breaks the alignment. */
const IN_TABLE = new RegExp(
  String.raw`^\s*(?:(?<namespace>[a-z\d-]+)\s+)??${AGE}\s+${TYPE}\s+(?<object>[\w.]+/\S+)(?<message>.*)`,
);
const IN_DESCRIPTION = new RegExp(String.raw`^\s+${TYPE}\s+${AGE}(?<message>.*)`);
/** What `-o wide` puts around the message. */
const WIDE_LEAD = /^(?:spec\.\w+\{\S+\}\s+)?\S+(?:, \S+)?\s+/;
const WIDE_TAIL = /\s[\w<>]+\s+(\d+)\s+\S+\.[\da-f]{12,}$/;

type Fields = Record<string, string | undefined>;

function matchLines(lines: string[], pattern: RegExp): Fields[] {
  const found: Fields[] = [];
  for (const line of lines) {
    const [fields, last] = [pattern.exec(line)?.groups, found.at(-1)];
    if (fields) found.push({ ...fields, message: fields.message?.trim() });
    else if (last) last.message += `\n${line}`;
  }
  return found;
}

function toEvent(
  about: ObjectRef,
  text: string,
  { type = '', reason = '', age, count }: Fields,
  now: Date,
): UnredactedClusterEvent {
  // Recent versions of kubectl start the message with the container that it is about.
  const [lead = '', container] = /^spec\.\w+\{([^{}]+)\}: /.exec(text) ?? [];
  return {
    about,
    container,
    type,
    reason,
    message: text.slice(lead.length).trim(),
    lastSeen: ageToDate(age, now),
    count: parseInteger(count),
  };
}

export function parseEventTable(text: string, namespace: string | undefined, now: Date): UnredactedClusterEvent[] {
  const lines = text.split('\n');
  const isWide = lines[0]?.includes('SUBOBJECT');
  return matchLines(lines, IN_TABLE).map(({ object = '', message = '', ...fields }) => {
    const [word, name] = splitOnce(object, '/');
    const about = { kind: parseKind(word) ?? word, namespace: fields.namespace ?? namespace, name };
    if (!isWide) return toEvent(about, message, fields, now);
    const count = WIDE_TAIL.exec(message)?.[1];
    return toEvent(about, message.replace(WIDE_LEAD, '').replace(WIDE_TAIL, ''), { ...fields, count }, now);
  });
}

/** Undefined when the description stops before its events. */
export function parseDescribedEvents(
  { lines }: DescribeSection,
  about: ObjectRef,
  now: Date,
): UnredactedClusterEvent[] | undefined {
  const start = lines.findLastIndex((line) => line.startsWith('Events:'));
  if (start === -1) return undefined;
  const [header = '', ...rest] = lines.slice(start + 1);
  const sourceWidth = header.indexOf('Message') - header.indexOf('From');
  // The column that says who reported it may be empty.
  const blankSource = new RegExp(String.raw`^(\s+${TYPE}\s+${AGE}) {${Math.max(sourceWidth, 0) + 2},}`);
  const from = header.indexOf('From');
  const filled = rest.map((line) => (from > 0 && line[from] === ' ' ? line.replace(blankSource, '$1  -  ') : line));
  return matchLines(filled, IN_DESCRIPTION).map(({ message = '', count = '1', ...fields }) =>
    toEvent(about, message.replace(/^\S+(?:, \S+)?\s*/, ''), { ...fields, count }, now),
  );
}
