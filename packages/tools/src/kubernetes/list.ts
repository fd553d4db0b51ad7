import { type ClusterObject, type CustomResource, isJsonObject, type Pod, type Workload } from '@dod/cluster';
import * as z from 'zod';
import { INVESTIGATING_OR_FIXING_STATES } from '../allowed-incident-states.ts';
import { fitLinesIntoSummary } from '../summaries/fit-lines.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { kindArgSchema, namespaceArgSchema, resolveKind } from './arguments.ts';
import { isUnhealthyCondition } from './describe-summary-filters.ts';
import { formatObjectLines } from './format-object.ts';

/** Operators differ in which conditions are good when true, so a custom resource's are all shown, and none is judged. */
function listCustomStates({ status }: CustomResource): string[] {
  const conditions = Array.isArray(status.conditions) ? status.conditions.filter(isJsonObject) : [];
  return [
    ...(typeof status.phase === 'string' ? [`phase=${status.phase}`] : []),
    ...conditions.map(({ type, status: value }) => `${String(type)}=${String(value)}`),
  ];
}

const isCustomResource = (object: ClusterObject): object is CustomResource => 'group' in object;

function listSymptoms(object: ClusterObject): string[] {
  if (object.kind === 'Pod') {
    const { statuses = [], ready, phase } = object as Pod;
    const reasons = statuses.flatMap(({ state, previous, restarts }) => [
      state?.is === 'waiting' && state.reason,
      state?.is === 'terminated' && state.exit.code !== 0 && state.exit.reason,
      restarts && `restarts=${restarts}`,
      previous?.reason && `previous=${previous.reason}`,
    ]);
    const isUnready = ready === false && phase !== 'Succeeded';
    return [isUnready && 'NotReady', ...reasons].filter((reason) => typeof reason === 'string');
  }
  const { conditions = [], desired = 0, ready = desired } = object as Workload;
  return [
    ...(ready < desired ? ['NotReady'] : []),
    ...conditions.filter(isUnhealthyCondition).map(({ type, status }) => `${type}=${status}`),
  ];
}

export const createKubernetesListTool = ({ source, namespace: defaultNamespace }: ToolContext): Tool | undefined =>
  source &&
  defineTool({
    name: 'kubernetes_list',
    description: 'Lists the objects of a kind, those in trouble first.',
    parameters: z.object({
      kind: kindArgSchema,
      namespace: namespaceArgSchema,
      all_namespaces: z.boolean().optional(),
      name_contains: z.string().max(253).optional(),
    }),
    states: INVESTIGATING_OR_FIXING_STATES,
    async run({ kind, namespace = defaultNamespace, all_namespaces: everywhere, name_contains: part = '' }) {
      const { plural, clusterWide, list } = await resolveKind(source, kind);
      const scope = everywhere || clusterWide ? undefined : namespace;
      const { objects, isComplete } = await list(scope);
      const rows = objects
        .filter(({ name }) => name.includes(part))
        .map((object) => ({
          head: formatObjectLines(object)[0]?.replaceAll('\n', ' '),
          states: isCustomResource(object) ? listCustomStates(object) : [],
          troubles: listSymptoms(object),
        }))
        .sort((one, other) => other.troubles.length - one.troubles.length);
      const counts = { total: rows.length, troubled: rows.filter(({ troubles }) => troubles.length > 0).length };
      const verdict = objects.some(isCustomResource) ? '' : `, ${counts.troubled} in trouble`;
      return {
        source: [plural, scope].filter(Boolean).join('/'),
        raw: [
          `${counts.total} ${plural}${part ? ' match' : ''}${verdict}${isComplete ? '' : '. There may be more'}`,
          ...rows.map(({ head, states, troubles }) => [head, ...states, ...troubles].join(' ')),
        ].join('\n'),
        digest: (raw) => ({ structured: counts, summary: fitLinesIntoSummary(raw.split('\n')) }),
      };
    },
  });
