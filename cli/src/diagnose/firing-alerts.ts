import type { ClusterAlert } from '@dod/cluster';
import type { InvestigationRequest } from '@dod/investigation';
import { createPrometheusReader, listFiringAlerts, type PrometheusClient } from '@dod/metrics';
import { Refusal } from '@dod/runtime';
import { diagnoseRefusals } from './messages.ts';

/**
 * The alerts that Prometheus is firing in the scope. A target is the value of any label, such as a service, an instance or
 * the alert's name. Without a cluster they are all that there is to explain, so not knowing them is an error.
 */
export async function findFiringAlerts(
  prometheus: PrometheusClient,
  { scope: { namespace, target }, now, budget, source }: Omit<InvestigationRequest, 'language'>,
): Promise<ClusterAlert[]> {
  const reader = createPrometheusReader(prometheus, now, budget);
  const firing = await listFiringAlerts(reader);
  const [failure] = reader.listLimitations();
  if (!source && failure) throw new Refusal('invalid', failure);
  if (!source && !firing && !target) throw new Refusal('invalid', diagnoseRefusals.noRules);
  return (firing ?? []).filter(
    ({ labels }) =>
      labels.severity !== 'none' &&
      (!namespace || (labels.exported_namespace ?? labels.namespace) === namespace) &&
      (!target || Object.values(labels).some((value) => [value, value.replace(/:\d+$/, '')].includes(target.name))),
  );
}
