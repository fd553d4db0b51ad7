import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import * as messages from '../../messages/admission.ts';
import { adviseWithKubectlDescribe } from '../../messages/format.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, HypothesisWithoutResource, Workload } from '../../types/index.ts';
import { blameWorkload } from '../shared-fixes.ts';
import { findPodCreateFailure, listPodCreators, listWorkloadsMissingPods } from './pod-create-failures.ts';
import { QUOTA_REJECTION_PATTERN } from './pod-quota.ts';
import { MISSING_SERVICE_ACCOUNT_PATTERN } from './service-account.ts';
import {
  ADMISSION_WEBHOOK_KINDS,
  explainFailedWebhookCall,
  FAILED_WEBHOOK_CALL_PATTERN,
} from './webhook-unavailable.ts';

const DENIAL = /is (?:forbidden|invalid): (.+)|((?:admission webhook|ValidatingAdmissionPolicy) .+)/s;

function explain(workload: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const rejection = findPodCreateFailure(workload, snapshot);
  if (
    !rejection ||
    MISSING_SERVICE_ACCOUNT_PATTERN.test(rejection.message) ||
    QUOTA_REJECTION_PATTERN.test(rejection.message)
  )
    return [];
  if (FAILED_WEBHOOK_CALL_PATTERN.test(rejection.message))
    return [explainFailedWebhookCall(workload, rejection, snapshot)];
  const [, reason, byWebhook] = DENIAL.exec(rejection.message) ?? [];
  const why = reason ?? byWebhook;
  if (!why) return [];
  const explanation: HypothesisWithoutResource = {
    cause: 'admission-denied',
    certainty: 'confirmed',
    rootCause: messages.admissionDeniedMessage(why),
    evidence: quoteEvidence(rejection.from, rejection.message),
    advice: [
      adviseWithKubectlDescribe(
        messages.SATISFY_ADMISSION_POLICY_ADVICE,
        listPodCreators(workload).at(-1) ?? workload.resource,
      ),
    ],
  };
  return [blameWorkload(explanation, workload, snapshot)];
}

/** Pod Security, a LimitRange, a policy or a webhook refuses the pods. */
export const admissionDeniedAnalyzer: Analyzer = {
  scopeKinds: (inventory) => (listWorkloadsMissingPods(inventory).length > 0 ? ADMISSION_WEBHOOK_KINDS : []),
  eventSources: (inventory) => listWorkloadsMissingPods(inventory).flatMap(listPodCreators),
  analyze: (snapshot) => listWorkloadsMissingPods(snapshot).flatMap((workload) => explain(workload, snapshot)),
};
