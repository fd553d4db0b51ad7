import { keyOf, type Pod } from '@dod/cluster';
import { groupBy, MINUTE } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { elapsed, lastExit } from '../../signs/health.ts';
import { isOutdated } from '../../signs/rollout.ts';
import { openRuns, type Patient } from '../../stages/patients.ts';
import * as words from '../../words/evicted.ts';

const RECENT_MS = 15 * MINUTE;
/** The kubelet measures a pod's disk use about once a minute. */
const MEASURED_WITHIN_MS = 2 * MINUTE;
const OWN_LIMIT = /exceed(?:s|ed) (?:the|its) (?:total |local )?(?:ephemeral storage )?limit/;

function evictedAt({ conditions = [], statuses = [], createdAt }: Pod): Date | undefined {
  const times = [
    createdAt,
    ...conditions.map(({ since }) => since),
    ...statuses.map((one) => lastExit(one)?.finishedAt),
  ];
  return times.filter((time) => time !== undefined).sort((one, other) => Number(other) - Number(one))[0];
}

/** Remains lie about for days. They tell of a present fault only until a replacement has shown that it can last. */
function isPresent(pod: Pod, patient: Patient, now: Date): boolean {
  const { resource, workload, pods, ailing } = patient;
  if (resource.kind === 'Pod') return true;
  if (pod.owner?.kind === 'Job') return openRuns(patient).some(({ name }) => name === pod.owner?.name);
  const at = evictedAt(pod);
  const age = elapsed(at, now);
  if (age === undefined || age > RECENT_MS || workload?.desired === 0 || isOutdated(pod, patient)) return false;
  // A node's shortage does not follow the pod to its next home, but the pod's own limit does.
  if (!OWN_LIMIT.test(pod.message ?? '')) return ailing.length === pods.length;
  return age < 1.5 * (elapsed(pod.createdAt, at) ?? 0) + MEASURED_WITHIN_MS;
}

function explain(patient: Patient, remains: Pod[], now: Date): Hypothesis[] {
  const pod = remains.find((one) => isPresent(one, patient, now));
  if (!pod) return [];
  const isOwnLimit = OWN_LIMIT.test(pod.message ?? '');
  return [
    {
      cause: 'evicted',
      resource: patient.resource,
      confidence: isOwnLimit ? 0.95 : patient.pods.includes(pod) ? 0.85 : 0.6,
      rootCause: words.rootCause(pod, remains.length),
      evidence: quote(pod, pod.message?.trim(), pod.reason),
      advice: [{ action: isOwnLimit ? words.WRITE_LESS : words.REQUEST_ENOUGH }],
    },
  ];
}

function analyze({ patients, listed, scope, now }: Scene): Hypothesis[] {
  const remains = (listed('Pod', scope.namespace) ?? []).filter(
    ({ reason, deleting }) => reason === 'Evicted' && !deleting,
  );
  const byKey = groupBy(remains, keyOf);
  return patients.flatMap((patient) =>
    explain(
      patient,
      [...patient.members].flatMap((key) => byKey.get(key) ?? []),
      now,
    ),
  );
}

export const evicted: Analyzer = { analyze };
