import { findClusterConfig } from '@dod/config';
import * as z from 'zod';
import { HISTORY_TOOL_INCIDENT_STATES } from '../allowed-incident-states.ts';
import { namespaceArgSchema, objectNameArgSchema } from '../kubernetes/arguments.ts';
import { lookbackArgSchema, windowEndingAt } from '../telemetry/time-window.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { formatIncidentLine } from './format-incident.ts';

const MOST = 100;
const alertName = z.string().regex(/^[^\0]{0,253}$/);

export function createAlertHistoryTool(context: ToolContext): Tool | undefined {
  const { searchIncidents, config, cluster, namespace: defaultNamespace, clock } = context;
  if (!searchIncidents) return undefined;
  return defineTool({
    name: 'alert_history',
    description: 'When and how often an alert or a workload has had incidents, open ones too, the latest first.',
    parameters: z.object({
      alert: alertName.optional().describe("The alert's name"),
      workload: objectNameArgSchema.optional(),
      namespace: namespaceArgSchema,
      last: lookbackArgSchema.prefault('7d'),
    }),
    states: HISTORY_TOOL_INCIDENT_STATES,
    async run({ alert, workload, namespace = defaultNamespace, last }) {
      // Alerts with no cluster label belong to one of the clusters too.
      const clusters = cluster && [cluster.name, ...(findClusterConfig(config, '') === cluster ? [''] : [])];
      const { start: since } = windowEndingAt(clock(), last);
      const found = await searchIncidents({ clusters, namespace, workload, alertName: alert, since, limit: MOST });
      const count = `${found.length === MOST ? 'At least ' : ''}${found.length} incidents since ${since.toJSON()}`;
      return {
        source: ['history', namespace, workload, alert].filter(Boolean).join('/'),
        raw: [count, ...found.map(formatIncidentLine)].join('\n'),
      };
    },
  });
}
