import { WORKLOAD_KINDS, type Workload } from '@dod/cluster';
import * as z from 'zod';
import type { Scene } from '../scene.ts';
import { WATCHING } from '../states.ts';
import { defineTool, type Tool } from '../tool.ts';
import { namespace } from './arguments.ts';
import { isBad } from './deciding.ts';

function lineOf({ kind, namespace, name, labels = {}, ready, desired, conditions = [] }: Workload): string[] {
  if ((labels['app.kubernetes.io/managed-by'] ?? labels.heritage) !== 'Helm') return [];
  const facts = {
    chart: labels['helm.sh/chart'] ?? labels.chart,
    version: labels['app.kubernetes.io/version'],
    workload: `${kind}/${name}`,
    ready: desired === undefined ? undefined : `${ready ?? '?'}/${desired}`,
    trouble: conditions.find(isBad)?.reason,
  };
  const said = Object.entries(facts).flatMap(([fact, value]) => (value ? `${fact}=${value}` : []));
  return [`${namespace}/${labels['app.kubernetes.io/instance'] ?? labels.release ?? '(unnamed)'} ${said.join(' ')}`];
}

/** Helm keeps a release's values and status in Secrets, so this reads only the labels of what it installed. */
export const helmReleases = ({ source, namespace: usual }: Scene): Tool | undefined =>
  source &&
  defineTool({
    name: 'helm_releases',
    description: "Helm releases by their workloads' labels: chart, version and readiness. Values are never read.",
    parameters: z.object({ namespace }),
    states: WATCHING,
    async run({ namespace = usual }) {
      const lists = await Promise.all(WORKLOAD_KINDS.map((kind) => source.list(kind, namespace)));
      const workloads = lists.flatMap((list) => list ?? []);
      const unseen = workloads.filter(({ labels }) => !labels).length;
      const lines = [
        ...(unseen > 0 ? [`This source does not show the labels of ${unseen} workloads.`] : []),
        ...workloads.flatMap(lineOf).sort(),
      ];
      return { source: `helm/${namespace ?? 'all'}`, raw: lines.join('\n') || "No workload has Helm's labels." };
    },
  });
