import type { ClusterSource, Kind, Ref } from '@dod/cluster';
import * as z from 'zod';
import type { Scene } from '../scene.ts';
import { WATCHING } from '../states.ts';
import { fitLines } from '../summaries/fit.ts';
import { defineTool, type Tool } from '../tool.ts';
import { kind, listOf, name, namespace } from './arguments.ts';
import { eventLine, titleOf } from './facts.ts';

const EVENTFUL: Kind[] = [
  'Pod',
  'Deployment',
  'ReplicaSet',
  'StatefulSet',
  'DaemonSet',
  'Job',
  'PersistentVolumeClaim',
];

async function eventfulIn(source: ClusterSource, namespace: string | undefined): Promise<Ref[]> {
  return (await Promise.all(EVENTFUL.map((kind) => source.list(kind, namespace)))).flatMap((list): Ref[] => list ?? []);
}

export const kubernetesEvents = ({ source, namespace: usual }: Scene): Tool | undefined =>
  source &&
  defineTool({
    name: 'kubernetes_events',
    description: "Events of a namespace's workloads, or of one kind or object. Warnings and the newest come first.",
    parameters: z.object({ namespace, kind: kind.optional(), name: name.optional() }),
    states: WATCHING,
    async run({ kind, name, namespace = usual }) {
      const scope = kind === 'Node' ? undefined : namespace;
      if (!scope && kind !== 'Node') throw new Error('give a namespace, or the kind Node');
      // An object's events outlive it, so one that is named in full need not exist.
      const about: Ref[] =
        kind && name
          ? [{ kind, namespace: scope, name }]
          : await (kind ? listOf(source, kind, scope) : eventfulIn(source, scope));
      const events = await source.events(scope, name ? about.filter((one) => one.name === name) : about);
      if (!events) throw new Error('this source of the cluster does not show those events');
      const lines = events
        .toReversed()
        .sort((one, other) => Number(other.warning) - Number(one.warning))
        .map((event) => `${event.lastSeen?.toJSON() ?? ''} ${titleOf(event.about)} ${eventLine(event)}`.trim());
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
            summary: fitLines([...wordings.values()]),
          };
        },
      };
    },
  });
