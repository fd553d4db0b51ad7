import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { blameWorkload, ofField } from '../../remedies.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/admission.ts';
import { creatorsOf, refusalOf, starved } from './refusals.ts';

export const MISSING_ACCOUNT = /serviceaccount "([^"]+)" not found/;

function explain(patient: Patient, scene: Scene): Hypothesis[] {
  const { workload, resource } = patient;
  const accounts = scene.listed('ServiceAccount', resource.namespace);
  const refusal = refusalOf(patient, scene);
  const refused = MISSING_ACCOUNT.exec(refusal?.message ?? '')?.[1];
  const name = accounts ? (workload?.template?.serviceAccount ?? refused) : refused;
  // An account that is applied along with its workload is often refused once, just before it exists.
  if (!name || accounts?.some((account) => account.name === name)) return [];
  // Kubernetes makes the default account itself, a moment after the namespace.
  if (name === 'default' && !refused) return [];
  const explanation = {
    cause: 'service-account-missing',
    confidence: 0.95,
    rootCause: words.accountMissing(name, resource.namespace),
    evidence: refused === name ? quote(refusal?.from, refusal?.message) : quote(workload, name),
    advice: [{ action: words.createAccount(name), kubectl: `get serviceaccounts -n ${resource.namespace}` }],
  };
  return [blameWorkload(explanation, patient, scene, ofField(/^serviceAccount/))];
}

export const serviceAccountMissing: Analyzer = {
  surveys: (located) => (starved(located).length > 0 ? ['ServiceAccount'] : []),
  watches: (located) => starved(located).flatMap(creatorsOf),
  analyze: (scene) => starved(scene).flatMap((patient) => explain(patient, scene)),
};
