import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import * as messages from '../../messages/admission.ts';
import { adviseWithKubectlDescribe } from '../../messages/format.ts';
import type { Analyzer, Explanation, Hypothesis, Snapshot, Workload } from '../../types/index.ts';
import { blameWorkload } from '../fixes.ts';
import { findCreateFailure, listPodCreators, listShortOfPods } from './create-failures.ts';
import { QUOTA_REJECTION } from './quota.ts';
import { MISSING_SERVICE_ACCOUNT } from './service-account.ts';
import { explainFailedWebhookCall, FAILED_WEBHOOK_CALL, WEBHOOK_KINDS } from './webhook-unavailable.ts';

const DENIAL = /is (?:forbidden|invalid): (.+)|((?:admission webhook|ValidatingAdmissionPolicy) .+)/s;

function explain(workload: Workload, snapshot: Snapshot): Hypothesis[] {
  const rejection = findCreateFailure(workload, snapshot);
  if (!rejection || MISSING_SERVICE_ACCOUNT.test(rejection.message) || QUOTA_REJECTION.test(rejection.message))
    return [];
  if (FAILED_WEBHOOK_CALL.test(rejection.message)) return [explainFailedWebhookCall(workload, rejection, snapshot)];
  const [, reason, byWebhook] = DENIAL.exec(rejection.message) ?? [];
  const why = reason ?? byWebhook;
  if (!why) return [];
  const explanation: Explanation = {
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
  scopeKinds: (inventory) => (listShortOfPods(inventory).length > 0 ? WEBHOOK_KINDS : []),
  eventSources: (inventory) => listShortOfPods(inventory).flatMap(listPodCreators),
  analyze: (snapshot) => listShortOfPods(snapshot).flatMap((workload) => explain(workload, snapshot)),
};
