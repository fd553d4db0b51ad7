import { type AlertSubject, findAlertNamespace } from './alert-subject.ts';
import { compileMatchers } from './label-matchers.ts';
import { getLabelValue, type Labels } from './labels.ts';

/** Says which workload the alerts that pass `matchers` are about: one by name, or the one that a label names. */
export interface WorkloadMapping {
  matchers: string[];
  workload?: string | undefined;
  workload_label?: string | undefined;
  namespace?: string | undefined;
}

/** The workload of the first mapping that applies, and that finds both a name and a namespace. */
export function findMappedWorkload(mappings: WorkloadMapping[], labels: Labels): AlertSubject | undefined {
  for (const { matchers, workload, workload_label = '', namespace: fixed } of mappings) {
    const name = workload ?? getLabelValue(labels, workload_label);
    const namespace = fixed ?? findAlertNamespace(labels);
    if (name && namespace && compileMatchers(matchers)(labels)) return { kind: 'Workload', namespace, name };
  }
  return undefined;
}
