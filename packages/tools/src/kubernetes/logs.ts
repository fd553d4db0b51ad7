import { type Pod, UNNAMED } from '@dod/cluster';
import * as z from 'zod';
import type { Scene } from '../scene.ts';
import { WATCHING } from '../states.ts';
import { digestLog } from '../summaries/log.ts';
import { defineTool, type Tool } from '../tool.ts';
import { findObject, name, namespace } from './arguments.ts';
import { isTroubled } from './deciding.ts';

const likeliestContainer = ({ statuses, spec }: Pod): string =>
  (statuses?.find(isTroubled) ?? spec?.containers.find(({ role }) => role === 'main') ?? statuses?.[0])?.name ??
  UNNAMED;

export const kubernetesLogs = ({ source, namespace: usual }: Scene): Tool | undefined =>
  source &&
  defineTool({
    name: 'kubernetes_logs',
    description: "The errors and repeats in the last lines of a pod's log.",
    parameters: z.object({
      pod: name,
      namespace,
      container: name.optional().describe('Default: the one in trouble'),
      previous: z.boolean().default(false).describe('The run before the last restart'),
    }),
    states: WATCHING,
    async run({ pod: name, namespace = usual, container, previous }) {
      const pod = await findObject(source, 'Pod', namespace, name);
      const names = pod.spec?.containers.map((one) => one.name);
      if (container && names && !names.includes(container)) throw new Error(`its containers are ${names.join(', ')}`);
      const log = await source.log({ pod, container: container ?? likeliestContainer(pod), previous });
      if (!log) throw new Error(`there is no log of ${previous ? 'a previous' : 'its current'} run`);
      return { source: log.observation.source, raw: log.observation.text(), digest: digestLog };
    },
  });
