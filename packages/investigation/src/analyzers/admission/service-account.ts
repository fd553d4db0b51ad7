import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import * as messages from '../../messages/admission.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, HypothesisWithoutResource, Workload } from '../../types/index.ts';
import { blameWorkload, createChangedFieldFilter } from '../shared-fixes.ts';
import { findPodCreateFailure, listPodCreators, listWorkloadsMissingPods } from './pod-create-failures.ts';

export const MISSING_SERVICE_ACCOUNT_PATTERN = /serviceaccount "([^"]+)" not found/;

function explain(workload: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const { controller, resource } = workload;
  const accounts = snapshot.listed('ServiceAccount', resource.namespace);
  const rejection = findPodCreateFailure(workload, snapshot);
  const refused = MISSING_SERVICE_ACCOUNT_PATTERN.exec(rejection?.message ?? '')?.[1];
  const name = accounts ? (controller?.template?.serviceAccount ?? refused) : refused;
  // An account that is applied along with its workload is often refused once, just before it exists.
  if (!name || accounts?.some((account) => account.name === name)) return [];
  // Kubernetes makes the default account itself, a moment after the namespace.
  if (name === 'default' && !refused) return [];
  const explanation: HypothesisWithoutResource = {
    cause: 'service-account-missing',
    certainty: 'confirmed',
    rootCause: messages.serviceAccountMissingMessage(name, resource.namespace),
    evidence: refused === name ? quoteEvidence(rejection?.from, rejection?.message) : quoteEvidence(controller, name),
    advice: [
      { action: messages.adviseCreateServiceAccount(name), kubectl: `get serviceaccounts -n ${resource.namespace}` },
    ],
  };
  return [blameWorkload(explanation, workload, snapshot, createChangedFieldFilter(/^serviceAccount/))];
}

export const missingServiceAccountAnalyzer: Analyzer = {
  scopeKinds: (inventory) => (listWorkloadsMissingPods(inventory).length > 0 ? ['ServiceAccount'] : []),
  eventSources: (inventory) => listWorkloadsMissingPods(inventory).flatMap(listPodCreators),
  analyze: (snapshot) => listWorkloadsMissingPods(snapshot).flatMap((workload) => explain(workload, snapshot)),
};
