import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import * as messages from '../../messages/admission.ts';
import type { Analyzer, Explanation, Hypothesis, Snapshot, Workload } from '../../types/index.ts';
import { blameWorkload, matchFields } from '../fixes.ts';
import { findCreateFailure, listPodCreators, listShortOfPods } from './create-failures.ts';

export const MISSING_SERVICE_ACCOUNT = /serviceaccount "([^"]+)" not found/;

function explain(workload: Workload, snapshot: Snapshot): Hypothesis[] {
  const { controller, resource } = workload;
  const accounts = snapshot.listed('ServiceAccount', resource.namespace);
  const rejection = findCreateFailure(workload, snapshot);
  const refused = MISSING_SERVICE_ACCOUNT.exec(rejection?.message ?? '')?.[1];
  const name = accounts ? (controller?.template?.serviceAccount ?? refused) : refused;
  // An account that is applied along with its workload is often refused once, just before it exists.
  if (!name || accounts?.some((account) => account.name === name)) return [];
  // Kubernetes makes the default account itself, a moment after the namespace.
  if (name === 'default' && !refused) return [];
  const explanation: Explanation = {
    cause: 'service-account-missing',
    certainty: 'confirmed',
    rootCause: messages.serviceAccountMissingMessage(name, resource.namespace),
    evidence: refused === name ? quoteEvidence(rejection?.from, rejection?.message) : quoteEvidence(controller, name),
    advice: [
      { action: messages.adviseCreateServiceAccount(name), kubectl: `get serviceaccounts -n ${resource.namespace}` },
    ],
  };
  return [blameWorkload(explanation, workload, snapshot, matchFields(/^serviceAccount/))];
}

export const serviceAccountAnalyzer: Analyzer = {
  scopeKinds: (inventory) => (listShortOfPods(inventory).length > 0 ? ['ServiceAccount'] : []),
  eventSources: (inventory) => listShortOfPods(inventory).flatMap(listPodCreators),
  analyze: (snapshot) => listShortOfPods(snapshot).flatMap((workload) => explain(workload, snapshot)),
};
