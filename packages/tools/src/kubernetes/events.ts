import type { ClusterSource, Kind, ObjectRef } from '@dod/cluster';
import * as z from 'zod';
import { INVESTIGATING_OR_FIXING_STATES } from '../allowed-incident-states.ts';
import { fitLinesIntoSummary } from '../summaries/fit-lines.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { kindArgSchema, namespaceArgSchema, objectNameArgSchema, resolveKind } from './arguments.ts';
import { formatEvent, formatObjectRef } from './format-object.ts';

const KINDS_WITH_EVENTS: Kind[] = [
  'Pod',
  'Deployment',
  'ReplicaSet',
  'StatefulSet',
  'DaemonSet',
  'Job',
  'PersistentVolumeClaim',
];

async function listEventSubjects(source: ClusterSource, namespace: string | undefined): Promise<ObjectRef[]> {
  const lists = await Promise.all(KINDS_WITH_EVENTS.map((kind) => source.list(kind, namespace)));
  return lists.flatMap((list): ObjectRef[] => list ?? []);
}

export const createKubernetesEventsTool = ({ source, namespace: defaultNamespace }: ToolContext): Tool | undefined =>
  source &&
  defineTool({
    name: 'kubernetes_events',
    description: "Events of a namespace's workloads, or of one kind or object. Warnings and the newest come first.",
    parameters: z.object({
      namespace: namespaceArgSchema,
      kind: kindArgSchema.optional(),
      name: objectNameArgSchema.optional(),
    }),
    states: INVESTIGATING_OR_FIXING_STATES,
    async run({ kind: word, name, namespace = defaultNamespace }) {
      const listable = word === undefined ? undefined : await resolveKind(source, word);
      const kind = listable?.kind;
      const scope = kind === 'Node' ? undefined : namespace;
      if (!scope && kind !== 'Node') throw new Error('give a namespace, or the kind Node');
      // An object's events outlive it, so one that is named in full need not exist.
      const about: ObjectRef[] =
        kind && name
          ? [{ kind, namespace: scope, name }]
          : await (listable ? listable.list(scope).then(({ objects }) => objects) : listEventSubjects(source, scope));
      const events = await source.events(scope, name ? about.filter((one) => one.name === name) : about);
      if (!events) throw new Error('this source of the cluster does not show those events');
      const lines = events
        .toReversed()
        .sort((one, other) => Number(other.warning) - Number(one.warning))
        .map((event) =>
          `${event.lastSeen?.toJSON() ?? ''} ${formatObjectRef(event.about)} ${formatEvent(event)}`.trim(),
        );
      return {
        source: ['events', kind?.toLowerCase(), name ?? scope].filter(Boolean).join('/'),
        raw: lines.join('\n') || 'No events.',
        digest(raw) {
          // Every replica says the same, so each wording is shown once.
          const wordings = new Map<string, string>();
          for (const line of raw.split('\n')) {
            const wording = line
              .replace(/^.*? (?=Warning |Normal )| x\d+(?=:)/g, '')
              .replace(/(?<![\w.-])[\w.-]+-\w+/g, '*');
            if (!wordings.has(wording)) wordings.set(wording, line);
          }
          return {
            structured: { total: events.length, warnings: events.filter(({ warning }) => warning).length },
            summary: fitLinesIntoSummary([...wordings.values()]),
          };
        },
      };
    },
  });
