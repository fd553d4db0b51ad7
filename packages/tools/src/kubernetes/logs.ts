import { CONTAINER_NAME_PLACEHOLDER, type Pod } from '@dod/cluster';
import * as z from 'zod';
import { INVESTIGATING_OR_FIXING_STATES } from '../allowed-incident-states.ts';
import { summarizeLog } from '../summaries/log.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { listObjects, namespaceArgSchema, objectNameArgSchema, pickNamedObject } from './arguments.ts';
import { isContainerFailing } from './describe-summary-filters.ts';

const likeliestContainer = ({ statuses, spec }: Pod): string =>
  (statuses?.find(isContainerFailing) ?? spec?.containers.find(({ role }) => role === 'main') ?? statuses?.[0])?.name ??
  CONTAINER_NAME_PLACEHOLDER;

export const createKubernetesLogsTool = ({ source, namespace: defaultNamespace }: ToolContext): Tool | undefined =>
  source &&
  defineTool({
    name: 'kubernetes_logs',
    description: "The errors and repeats in the last lines of a pod's log.",
    parameters: z.object({
      pod: objectNameArgSchema,
      namespace: namespaceArgSchema,
      container: objectNameArgSchema.optional().describe('Default: the one in trouble'),
      previous: z.boolean().default(false).describe('The run before the last restart'),
    }),
    states: INVESTIGATING_OR_FIXING_STATES,
    async run({ pod: name, namespace = defaultNamespace, container, previous }) {
      const pod = pickNamedObject(await listObjects(source, 'Pod', namespace), 'Pod', namespace, name);
      const names = pod.spec?.containers.map((one) => one.name);
      if (container && names && !names.includes(container)) throw new Error(`its containers are ${names.join(', ')}`);
      const log = await source.log({ pod, container: container ?? likeliestContainer(pod), previous });
      if (!log) throw new Error(`there is no log of ${previous ? 'a previous' : 'its current'} run`);
      return { source: log.observation.source, raw: log.observation.text(), digest: summarizeLog };
    },
  });
