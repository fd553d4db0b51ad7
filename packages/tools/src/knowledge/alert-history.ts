import { findCluster } from '@dod/config';
import * as z from 'zod';
import { name, namespace } from '../kubernetes/arguments.ts';
import type { Scene } from '../scene.ts';
import { LOOKING_BACK } from '../states.ts';
import { last, windowOf } from '../telemetry/window.ts';
import { defineTool, type Tool } from '../tool.ts';
import { incidentLine } from './incident-line.ts';

const MOST = 100;
const alertName = z.string().regex(/^[^\0]{0,253}$/);

export const alertHistory = ({ searchIncidents, config, cluster, namespace: usual, clock }: Scene): Tool | undefined =>
  searchIncidents &&
  defineTool({
    name: 'alert_history',
    description: 'When and how often an alert or a workload has had incidents, open ones too, the latest first.',
    parameters: z.object({
      alert: alertName.optional().describe("The alert's name"),
      workload: name.optional(),
      namespace,
      last: last.prefault('7d'),
    }),
    states: LOOKING_BACK,
    async run({ alert, workload, namespace = usual, last }) {
      // Alerts with no cluster label belong to one of the clusters too.
      const clusters = cluster && [cluster.name, ...(findCluster(config, '') === cluster ? [''] : [])];
      const { start: since } = windowOf(clock(), last);
      const found = await searchIncidents({ clusters, namespace, workload, alertName: alert, since, limit: MOST });
      const count = `${found.length === MOST ? 'At least ' : ''}${found.length} incidents since ${since.toJSON()}`;
      return {
        source: ['history', namespace, workload, alert].filter(Boolean).join('/'),
        raw: [count, ...found.map(incidentLine)].join('\n'),
      };
    },
  });
