import type { Redact } from '@dod/observations';
import type * as k8s from '@kubernetes/client-node';
import type { PodTemplate, Workload, WorkloadKind, WorkloadRevision } from '../../model/workload.ts';
import { toConditions, toDate, toObjectMeta, withObservation } from './common-fields.ts';
import { toPodTemplate } from './pod-spec.ts';
import { findLastManagedFieldsWrite, pickChecksumAnnotations, toReleaseField } from './provenance.ts';

export const REVISION_ANNOTATION = 'deployment.kubernetes.io/revision';
const ROLLOUT_REVISION_ANNOTATION = 'rollout.argoproj.io/revision';

function toWorkload(
  kind: WorkloadKind,
  raw: k8s.V1Deployment | k8s.V1StatefulSet | k8s.V1DaemonSet | k8s.V1Job,
  redact: Redact,
  specifics: Pick<Workload, 'desired' | 'ready' | 'paused' | 'backoffLimit' | 'deadlineSeconds' | 'update'>,
): Workload {
  return withObservation({
    ...toObjectMeta(kind, raw),
    ...specifics,
    ...toReleaseField(raw.metadata),
    conditions: toConditions(raw.status?.conditions, redact),
    template: toPodTemplate(raw.spec?.template, redact),
  });
}

const toReplicaCounts = ({
  spec,
  status,
}: k8s.V1Deployment | k8s.V1StatefulSet): Pick<Workload, 'desired' | 'ready'> => ({
  desired: spec?.replicas ?? 1,
  ready: status?.readyReplicas ?? 0,
});

export const toDeployment = (raw: k8s.V1Deployment, redact: Redact): Workload =>
  toWorkload('Deployment', raw, redact, { ...toReplicaCounts(raw), paused: raw.spec?.paused ?? false });

type RawRollout = k8s.V1Deployment & {
  status?: { phase?: string; message?: string; abort?: boolean; stableRS?: string; currentPodHash?: string };
};

export function toRollout(raw: RawRollout, redact: Redact): Workload {
  const { phase, message, abort = false, stableRS, currentPodHash } = raw.status ?? {};
  const [stable, current] = [stableRS, currentPodHash].map((hash) => hash && `${raw.metadata?.name}-${hash}`);
  const update = { phase, message: message && redact(message), aborted: abort, stable, current };
  const rollout = toWorkload('Rollout', raw, redact, {
    ...toReplicaCounts(raw),
    paused: raw.spec?.paused ?? false,
    update,
  });
  // With `workloadRef`, the template is a Deployment's.
  return raw.spec?.template?.spec?.containers?.length ? rollout : { ...rollout, template: undefined };
}

export const toStatefulSet = (raw: k8s.V1StatefulSet, redact: Redact): Workload =>
  toWorkload('StatefulSet', raw, redact, { ...toReplicaCounts(raw), paused: false });

export const toDaemonSet = (raw: k8s.V1DaemonSet, redact: Redact): Workload =>
  toWorkload('DaemonSet', raw, redact, {
    desired: raw.status?.desiredNumberScheduled ?? 0,
    ready: raw.status?.numberReady ?? 0,
    paused: false,
  });

export const toJob = (raw: k8s.V1Job, redact: Redact): Workload =>
  toWorkload('Job', raw, redact, {
    paused: raw.spec?.suspend ?? false,
    backoffLimit: raw.spec?.backoffLimit,
    deadlineSeconds: raw.spec?.activeDeadlineSeconds,
  });

export const toCronJob = ({ metadata, spec }: k8s.V1CronJob, redact: Redact): Workload =>
  toWorkload('CronJob', { metadata, spec: spec?.jobTemplate.spec }, redact, { paused: spec?.suspend ?? false });

const toRevisionTemplate = (template: k8s.V1PodTemplateSpec | undefined, redact: Redact): PodTemplate =>
  Object.assign(toPodTemplate(template, redact), pickChecksumAnnotations(template?.metadata?.annotations));

export function toReplicaSet(raw: k8s.V1ReplicaSet, redact: Redact): WorkloadRevision {
  const annotations = raw.metadata?.annotations ?? {};
  const key = ROLLOUT_REVISION_ANNOTATION in annotations ? ROLLOUT_REVISION_ANNOTATION : REVISION_ANNOTATION;
  const formerly = annotations[`${key}-history`]?.split(',').map(Number) ?? [];
  return withObservation({
    ...toObjectMeta('ReplicaSet', raw),
    number: Number(annotations[key]) || undefined,
    formerly,
    // Nothing records when a Deployment returned to an old ReplicaSet.
    rolledOutAt: formerly.length === 0 ? toDate(raw.metadata?.creationTimestamp) : undefined,
    ...(formerly.length > 0 && { writtenAt: findLastManagedFieldsWrite(raw.metadata, ['spec'])?.at }),
    template: toRevisionTemplate(raw.spec?.template, redact),
  });
}

export function toControllerRevision(raw: k8s.V1ControllerRevision, redact: Redact): WorkloadRevision {
  // Only the revision number is ever updated, so the time of that write is the time of the rollout.
  const written = raw.metadata?.managedFields?.findLast(({ fieldsV1 }) => 'f:revision' in Object(fieldsV1));
  return withObservation({
    ...toObjectMeta('ControllerRevision', raw),
    number: raw.revision,
    rolledOutAt: toDate(written?.time ?? raw.metadata?.creationTimestamp),
    template: toRevisionTemplate((raw.data as k8s.V1StatefulSet | undefined)?.spec?.template, redact),
  });
}
