import { REVISION } from '../../api/convert/workloads.ts';
import type { Revision, Workload } from '../../model/workload.ts';
import { type Facts, type Reading, splitAt, toNumber } from '../values.ts';
import { toConditions } from './conditions.ts';
import { toTemplate } from './pod-spec.ts';
import type { Section } from './section.ts';

/** The number before a word, as in `3 desired | 2 available`. */
function counted(text: string | undefined, word: string): number | undefined {
  return toNumber(new RegExp(String.raw`\b(\d{1,9}) ${word}`).exec(text ?? '')?.[1]);
}

export function toDeployment(object: Section, { redact }: Reading): Facts<Workload> {
  const conditions = toConditions(object, redact);
  return {
    desired: counted(object.text('Replicas'), 'desired'),
    ready: counted(object.text('Replicas'), 'available'),
    paused: conditions.some(({ reason }) => reason === 'DeploymentPaused'),
    conditions,
    template: toTemplate(object, redact),
  };
}

export const toStatefulSet = (object: Section, { redact }: Reading): Facts<Workload> => ({
  desired: counted(object.text('Replicas'), 'desired'),
  paused: false,
  template: toTemplate(object, redact),
});

export const toDaemonSet = (object: Section, { redact }: Reading): Facts<Workload> => ({
  desired: toNumber(object.text('Desired Number of Nodes Scheduled')),
  ready: toNumber(object.text('Number of Nodes Scheduled with Available Pods')),
  paused: false,
  template: toTemplate(object, redact),
});

export const toCronJob = (object: Section, { redact }: Reading): Facts<Workload> => ({
  paused: object.text('Suspend')?.toLowerCase() === 'true',
  template: toTemplate(object, redact),
});

/** A Job's conditions are not printed. Its end shows as a time of completion, or as the controller's last warning. */
export function toJob(object: Section, reading: Reading): Facts<Workload> {
  const failure = object
    .table('Events')
    .findLast(({ REASON = '' }) => /^(?:BackoffLimitExceeded|DeadlineExceeded|PodFailurePolicy)$/.test(REASON));
  const failed = failure && [
    { type: 'Failed', status: 'True', reason: failure.REASON, message: reading.redact(failure.MESSAGE ?? '') },
  ];
  return {
    ...toCronJob(object, reading),
    backoffLimit: toNumber(object.text('Backoff Limit')),
    deadlineSeconds: toNumber(object.text('Active Deadline Seconds')?.replace(/s$/, '')),
    conditions: object.part('Completed At') ? [{ type: 'Complete', status: 'True' }] : failed,
  };
}

export function toReplicaSet(object: Section, { redact }: Reading): Facts<Revision> {
  const annotations = new Map(object.part('Annotations')?.items.map((line) => splitAt(line, ':')));
  return {
    number: toNumber(annotations.get(REVISION)),
    formerly: annotations.get(`${REVISION}-history`)?.split(',').map(Number) ?? [],
    template: toTemplate(object, redact),
  };
}
