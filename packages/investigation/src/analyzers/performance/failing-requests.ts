import { parseAlertSymptoms } from '../../checks/alert-symptoms.ts';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getWorkloadRef } from '../../checks/workloads.ts';
import * as messages from '../../messages/performance.ts';
import type { Analyzer } from '../../types/index.ts';
import { alertedServicesHaveMetrics, buildServiceCallMap, includeTransitiveCallers } from './call-map.ts';

/** Error alerts along a chain of calls begin at its deepest service. That says where to look, and not why. */
export const failingRequestsAnalyzer: Analyzer = {
  analyze(snapshot) {
    if (snapshot.alerts.length === 0 || alertedServicesHaveMetrics(snapshot)) return [];
    const map = buildServiceCallMap(snapshot);
    const failing = map.services.flatMap((workload) => {
      const symptom = snapshot
        .alertsAbout(workload.resource)
        .flatMap(parseAlertSymptoms)
        .find(({ kind }) => kind === 'errors');
      return symptom ? [{ workload, symptom, waiting: includeTransitiveCallers([workload], map) }] : [];
    });
    return failing.flatMap(({ workload, symptom, waiting }) => {
      const callers = failing
        .filter((one) => one.workload !== workload && waiting.has(one.workload))
        .map((one) => one.workload);
      if (callers.length === 0) return [];
      const { resource } = workload;
      return {
        cause: 'requests-failing',
        resource,
        certainty: 'none',
        rootCause: messages.errorsOriginateInServiceMessage(resource.name, callers, symptom.line),
        evidence: quoteEvidence(symptom.alert, symptom.line),
        advice: [messages.adviseReadLogs(resource)],
        mayAffect: callers.map(getWorkloadRef),
      };
    });
  },
};
