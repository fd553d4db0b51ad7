import { WORKLOAD_KINDS, type Workload } from '@dod/cluster';
import * as z from 'zod';
import { INVESTIGATING_OR_FIXING_STATES } from '../allowed-incident-states.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { namespaceArgSchema } from './arguments.ts';
import { isUnhealthyCondition } from './describe-summary-filters.ts';

function formatRelease({ kind, namespace, name, labels = {}, ready, desired, conditions = [] }: Workload): string[] {
  if ((labels['app.kubernetes.io/managed-by'] ?? labels.heritage) !== 'Helm') return [];
  const facts = {
    chart: labels['helm.sh/chart'] ?? labels.chart,
    version: labels['app.kubernetes.io/version'],
    workload: `${kind}/${name}`,
    ready: desired === undefined ? undefined : `${ready ?? '?'}/${desired}`,
    trouble: conditions.find(isUnhealthyCondition)?.reason,
  };
  const said = Object.entries(facts).flatMap(([fact, value]) => (value ? `${fact}=${value}` : []));
  return [`${namespace}/${labels['app.kubernetes.io/instance'] ?? labels.release ?? '(unnamed)'} ${said.join(' ')}`];
}

/** Helm keeps a release's values and status in Secrets, so this reads only the labels of what it installed. */
export const createHelmReleasesTool = ({ source, namespace: defaultNamespace }: ToolContext): Tool | undefined =>
  source &&
  defineTool({
    name: 'helm_releases',
    description: "Helm releases by their workloads' labels: chart, version and readiness. Values are never read.",
    parameters: z.object({ namespace: namespaceArgSchema }),
    states: INVESTIGATING_OR_FIXING_STATES,
    async run({ namespace = defaultNamespace }) {
      const lists = await Promise.all(WORKLOAD_KINDS.map((kind) => source.list(kind, namespace)));
      const workloads = lists.flatMap((list) => list ?? []);
      const unseen = workloads.filter(({ labels }) => !labels).length;
      const lines = [
        ...(unseen > 0 ? [`This source does not show the labels of ${unseen} workloads.`] : []),
        ...workloads.flatMap(formatRelease).sort(),
      ];
      return { source: `helm/${namespace ?? 'all'}`, raw: lines.join('\n') || "No workload has Helm's labels." };
    },
  });
