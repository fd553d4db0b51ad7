import type { CoreV1Event } from '@kubernetes/client-node';
import type { RawCustomResource } from '../api/convert/custom-resource.ts';
import { toUnredactedClusterEvent, type UnredactedClusterEvent } from '../api/convert/events.ts';
import { API_OBJECT_CONVERTERS_BY_KIND } from '../api/convert/index.ts';
import { isCustomKind } from '../model/custom-resource.ts';
import { API_NAMES_BY_KIND, isValidObjectName, type Kind, parseKind } from '../model/kinds.ts';
import type { ClusterObject } from '../model/object.ts';
import type { KubectlCommand } from './command-line.ts';
import { parseDescribedCustomResource } from './describe/custom-resource.ts';
import { parseDescribedObject, splitDescribeOutput } from './describe/index.ts';
import { parseDescribedEvents, parseEventTable } from './events.ts';
import { isJsonOrYaml, parseJsonOrYamlObjects } from './json-or-yaml.ts';
import { parseObjectRow } from './object-rows.ts';
import { parseKubectlTable } from './table.ts';
import { type KubectlOutputContext, type ObjectFields, splitOnce } from './value-parsers.ts';

/** Ranks the forms of kubectl output by how much they show of an object. */
export const DETAIL_RANK_BY_OUTPUT_FORMAT = { table: 0, description: 1, spec: 2, json: 3 } as const;

export interface PartialObjectView {
  kind: Kind;
  name: string;
  detail: number;
  fields: ObjectFields<ClusterObject>;
  /** Those that its description lists. */
  events?: UnredactedClusterEvent[] | undefined;
}

export interface ParsedKubectlOutput {
  objects: PartialObjectView[];
  events: UnredactedClusterEvent[];
}

const ERROR = /^(?:error\b|The connection to the server|Unable to connect|E\d{4} |\S*sh: |kubectl: )/i;
const NOTICE = /^(?:Warning: |[WI]\d{4} \d|No (?:resources|events) found|\$ )/;

/** The fields that are unknown when the JSON has been stripped of its status. */
const FROM_STATUS: Partial<Record<Kind, string[]>> = {
  Pod: ['phase', 'ready', 'ip', 'conditions', 'statuses'],
  Deployment: ['ready', 'conditions'],
  Rollout: ['ready', 'conditions', 'update'],
  StatefulSet: ['ready', 'conditions'],
  DaemonSet: ['desired', 'ready', 'conditions'],
  Job: ['conditions'],
  ReplicaSet: [],
  ControllerRevision: [],
  PersistentVolumeClaim: [],
  ResourceQuota: ['used'],
  HorizontalPodAutoscaler: ['conditions'],
  Node: ['addresses', 'conditions', 'allocatable'],
};

export const normalizeLineEndings = (text: string): string => text.replace(/^\uFEFF/, '').replace(/\r\r?\n/g, '\n');

export function removeKubectlNotices(text: string): string {
  const lines = normalizeLineEndings(text).split('\n');
  const start = lines.findIndex((line) => line.trim() !== '' && !NOTICE.test(line));
  const margin = Math.max(0, lines[start]?.search(/\S/) ?? 0);
  return start === -1
    ? ''
    : lines
        .slice(start)
        .map((line) => line.slice(Math.min(margin, Math.max(0, line.search(/\S/)))))
        .join('\n');
}

export function throwIfKubectlError(text: string, { redact }: KubectlOutputContext): void {
  if (ERROR.test(text) && !/^error-/i.test(text)) throw new Error(redact(splitOnce(text, '\n')[0].slice(0, 1000)));
}

function readDocuments(command: KubectlCommand, text: string, { redact }: KubectlOutputContext): ParsedKubectlOutput {
  const output: ParsedKubectlOutput = { objects: [], events: [] };
  for (const raw of parseJsonOrYamlObjects<RawCustomResource>(text)) {
    const kind = raw.kind ?? command.kind ?? '';
    if (isCustomKind({ group: raw.apiVersion?.split('/')[0] ?? '', kind })) continue;
    if (kind === 'Event') output.events.push(toUnredactedClusterEvent(raw as unknown as CoreV1Event));
    else if (Object.hasOwn(API_NAMES_BY_KIND, kind)) {
      const object = API_OBJECT_CONVERTERS_BY_KIND[kind as Kind](raw as never, redact);
      if (!isValidObjectName(object.name)) throw new Error('an object in it has no name');
      const lost = raw.status || raw.metadata?.creationTimestamp ? undefined : FROM_STATUS[kind as Kind];
      const fields = lost ? { ...object, ...Object.fromEntries(lost.map((field) => [field, undefined])) } : object;
      output.objects.push({
        kind: kind as Kind,
        name: object.name,
        detail: lost ? DETAIL_RANK_BY_OUTPUT_FORMAT.spec : DETAIL_RANK_BY_OUTPUT_FORMAT.json,
        fields,
      });
    }
  }
  return output;
}

function readDescriptions(kind: Kind, text: string, context: KubectlOutputContext): PartialObjectView[] {
  const objects = splitDescribeOutput(text).map((object) => {
    const name = object.text('Name') ?? '';
    const fields =
      kind === 'Rollout'
        ? {
            ...API_OBJECT_CONVERTERS_BY_KIND.Rollout(
              { ...parseDescribedCustomResource(object), spec: undefined } as never,
              context.redact,
            ),
            desired: undefined,
          }
        : parseDescribedObject(kind, object, context);
    if (!isValidObjectName(name)) throw new Error('it describes something that has no valid name');
    return {
      kind,
      name,
      detail: DETAIL_RANK_BY_OUTPUT_FORMAT.description,
      fields,
      events: parseDescribedEvents(object, { kind, name }, context.now),
    };
  });
  if (objects.length === 0) throw new Error('it is not the text that describe prints');
  return objects;
}

function readTables(command: KubectlCommand, text: string, context: KubectlOutputContext): PartialObjectView[] {
  return text.split(/^(?=NAME(?:SPACE)?\s)/m).flatMap((table) => {
    if (!/^NAME(?:SPACE)?\s/.test(table)) throw new Error('it is not a table with its headings');
    return parseKubectlTable(table.split('\n')).flatMap((row) => {
      const [first, second] = splitOnce(splitOnce(row.NAME ?? '', ' (default)')[0], '/');
      const [kind, name] = second ? [parseKind(first), second] : [command.kind, first];
      if (!kind || kind === 'Event') return [];
      if (!isValidObjectName(name) || row.AGE === '') throw new Error('one of its rows is cut short or garbled');
      return [{ kind, name, detail: DETAIL_RANK_BY_OUTPUT_FORMAT.table, fields: parseObjectRow(kind, row, context) }];
    });
  });
}

/** Parses the output of one `get` or `describe`. Throws if it is an error message or cannot be parsed. */
export function parseKubectlOutput(
  command: KubectlCommand,
  printed: string,
  context: KubectlOutputContext,
): ParsedKubectlOutput {
  const text = removeKubectlNotices(printed);
  const { verb, kind, name, output = 'wide' } = command;
  if (text === '' || (name && /^[^\n]*\(NotFound\)/.test(text))) return { objects: [], events: [] };
  throwIfKubectlError(text, context);
  if (isJsonOrYaml(command, text)) {
    try {
      return readDocuments(command, text, context);
    } catch (error) {
      // The parser's own message quotes the text, which is not redacted.
      throw new Error(`it is not the whole ${text.startsWith('{') ? 'JSON' : 'YAML'} of Kubernetes objects`, {
        cause: error,
      });
    }
  }
  if (output !== 'wide' && !output.startsWith('custom-columns'))
    throw new Error(`it is not JSON, YAML, a table or describe text, but -o ${splitOnce(output, '=')[0]}`);
  if (kind === 'Event') {
    const events = parseEventTable(text, command.namespace, context.now);
    if (events.length === 0 && !text.includes('LAST SEEN')) throw new Error('it is not a table of events');
    return { objects: [], events };
  }
  return {
    objects: verb === 'describe' && kind ? readDescriptions(kind, text, context) : readTables(command, text, context),
    events: [],
  };
}
