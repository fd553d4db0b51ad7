import { API_NAMES_BY_KIND, type ClusterObject, type Pod, type Workload } from '@dod/cluster';
import * as z from 'zod';
import { INVESTIGATING_OR_FIXING_STATES } from '../allowed-incident-states.ts';
import { fitLinesIntoSummary } from '../summaries/fit-lines.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { kindArgSchema, listObjects, namespaceArgSchema } from './arguments.ts';
import { isUnhealthyCondition } from './describe-summary-filters.ts';
import { formatObjectLines } from './format-object.ts';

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
      const scope = everywhere || API_NAMES_BY_KIND[kind].clusterWide ? undefined : namespace;
      const rows = (await listObjects(source, kind, scope))
        .filter(({ name }) => name.includes(part))
        .map((object) => ({
          head: formatObjectLines(object)[0]?.replaceAll('\n', ' '),
          troubles: listSymptoms(object),
        }))
        .sort((one, other) => other.troubles.length - one.troubles.length);
      const counts = { total: rows.length, troubled: rows.filter(({ troubles }) => troubles.length > 0).length };
      return {
        source: [API_NAMES_BY_KIND[kind].plural, scope].filter(Boolean).join('/'),
        raw: [
          `${counts.total} ${API_NAMES_BY_KIND[kind].plural}${part ? ' match' : ''}, ${counts.troubled} in trouble`,
          ...rows.map(({ head, troubles }) => [head, ...troubles].join(' ')),
        ].join('\n'),
        digest: (raw) => ({ structured: counts, summary: fitLinesIntoSummary(raw.split('\n')) }),
      };
    },
  });
