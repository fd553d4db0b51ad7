import { type Kind } from '@dod/cluster';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import * as messages from '../../messages/admission.ts';
import { adviseWithKubectlDescribe } from '../../messages/format.ts';
import type { ClusterSnapshot, Hypothesis, StatusMessage, Workload } from '../../types/index.ts';
import { findPodCreateFailure, listWorkloadsMissingPods } from './pod-create-failures.ts';

export const ADMISSION_WEBHOOK_KINDS = [
  'MutatingWebhookConfiguration',
  'ValidatingWebhookConfiguration',
] satisfies Kind[];
export const FAILED_WEBHOOK_CALL_PATTERN =
  /failed calling webhook "([^"]+)": (?:failed to call webhook: )?(?:Post "[^"]*": )?(.*)/s;

/** A webhook that does not answer refuses every revision's pods alike, so the workload is not at fault. */
export function explainFailedWebhookCall(
  workload: Workload,
  rejection: StatusMessage,
  snapshot: ClusterSnapshot,
): Hypothesis {
  const [, name = '', why = ''] = FAILED_WEBHOOK_CALL_PATTERN.exec(rejection.message) ?? [];
  const configuration = ADMISSION_WEBHOOK_KINDS.flatMap((kind) => snapshot.listed(kind, undefined) ?? []).find(
    ({ webhooks }) => webhooks?.some((one) => one.name === name),
  );
  const service = configuration?.webhooks?.find((one) => one.name === name)?.service ?? undefined;
  const refused = listWorkloadsMissingPods(snapshot).filter((one) =>
    findPodCreateFailure(one, snapshot)?.message.includes(`"${name}"`),
  );
  const action = messages.adviseRestoreWebhook(name);
  return {
    cause: 'admission-denied',
    resource: configuration ?? workload.resource,
    certainty: 'confirmed',
    detail: name,
    rootCause: messages.webhookUnavailableMessage(name, service, why),
    evidence: quoteEvidence(rejection.from, rejection.message),
    advice: [
      configuration
        ? adviseWithKubectlDescribe(action, configuration)
        : { action, kubectl: 'get mutatingwebhookconfigurations,validatingwebhookconfigurations' },
    ],
    affects: configuration && refused.map(({ resource }) => resource),
  };
}
