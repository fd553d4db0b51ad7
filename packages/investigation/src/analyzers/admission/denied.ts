import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { argumentsFor, blameWorkload } from '../../remedies.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/admission.ts';
import { QUOTA_REFUSAL } from './quota.ts';
import { creatorsOf, refusalOf, starved } from './refusals.ts';
import { MISSING_ACCOUNT } from './service-account.ts';

const DENIAL =
  /is (?:forbidden|invalid): (.+)|((?:admission webhook|failed calling webhook|ValidatingAdmissionPolicy) .+)/s;

function explain(patient: Patient, scene: Scene): Hypothesis[] {
  const refusal = refusalOf(patient, scene);
  if (!refusal || MISSING_ACCOUNT.test(refusal.message) || QUOTA_REFUSAL.test(refusal.message)) return [];
  const [, reason, byWebhook] = DENIAL.exec(refusal.message) ?? [];
  const why = reason ?? byWebhook;
  if (!why) return [];
  const explanation = {
    cause: 'admission-denied',
    confidence: 0.95,
    rootCause: words.denied(why),
    evidence: quote(refusal.from, refusal.message),
    advice: [
      {
        action: words.SATISFY_POLICY,
        kubectl: `describe ${argumentsFor(creatorsOf(patient).at(-1) ?? patient.resource)}`,
      },
    ],
  };
  // A webhook that is down would refuse the previous revision's pods too.
  if (why.includes('failed calling webhook')) return [{ ...explanation, resource: patient.resource }];
  return [blameWorkload(explanation, patient, scene)];
}

/** Pod Security, a LimitRange, a policy or a webhook refuses the pods. */
export const admissionDenied: Analyzer = {
  watches: (located) => starved(located).flatMap(creatorsOf),
  analyze: (scene) => starved(scene).flatMap((patient) => explain(patient, scene)),
};
