import { findManagingRelease, pickChecksumAnnotations } from '../../api/convert/provenance.ts';
import { REVISION_ANNOTATION } from '../../api/convert/workloads.ts';
import type { Labels } from '../../model/object.ts';
import type { Workload, WorkloadRevision } from '../../model/workload.ts';
import {
  type KubectlOutputContext,
  type ObjectFields,
  parseInteger,
  parseLabels,
  splitOnce,
} from '../value-parsers.ts';
import { parseConditions } from './conditions.ts';
import { parsePodTemplate } from './pod-spec.ts';
import type { DescribeSection } from './section.ts';

/** The number before a word, as in `3 desired | 2 available`. */
function parseCountBefore(text: string | undefined, word: string): number | undefined {
  return parseInteger(new RegExp(String.raw`\b(\d{1,9}) ${word}`).exec(text ?? '')?.[1]);
}

const parseAnnotations = (section: DescribeSection | undefined): Labels =>
  Object.fromEntries(section?.part('Annotations')?.items.map((line) => splitOnce(line, ':')) ?? []);

function parseRelease(object: DescribeSection): Pick<Workload, 'release'> {
  const release = findManagingRelease(parseLabels(object.text('Labels')) ?? {}, parseAnnotations(object));
  return release ? { release } : {};
}

export function parseDeployment(object: DescribeSection, { redact }: KubectlOutputContext): ObjectFields<Workload> {
  const conditions = parseConditions(object, redact);
  return {
    desired: parseCountBefore(object.text('Replicas'), 'desired'),
    ready: parseCountBefore(object.text('Replicas'), 'available'),
    paused: conditions.some(({ reason }) => reason === 'DeploymentPaused'),
    conditions,
    ...parseRelease(object),
    template: parsePodTemplate(object, redact),
  };
}

export const parseStatefulSet = (
  object: DescribeSection,
  { redact }: KubectlOutputContext,
): ObjectFields<Workload> => ({
  desired: parseCountBefore(object.text('Replicas'), 'desired'),
  paused: false,
  template: parsePodTemplate(object, redact),
});

export const parseDaemonSet = (object: DescribeSection, { redact }: KubectlOutputContext): ObjectFields<Workload> => ({
  desired: parseInteger(object.text('Desired Number of Nodes Scheduled')),
  ready: parseInteger(object.text('Number of Nodes Scheduled with Available Pods')),
  paused: false,
  template: parsePodTemplate(object, redact),
});

export const parseCronJob = (object: DescribeSection, { redact }: KubectlOutputContext): ObjectFields<Workload> => ({
  paused: object.text('Suspend')?.toLowerCase() === 'true',
  template: parsePodTemplate(object, redact),
});

/** A Job's conditions are not printed. Its end shows as a time of completion, or as the controller's last warning. */
export function parseJob(object: DescribeSection, context: KubectlOutputContext): ObjectFields<Workload> {
  const failure = object
    .table('Events')
    .findLast(({ REASON = '' }) => /^(?:BackoffLimitExceeded|DeadlineExceeded|PodFailurePolicy)$/.test(REASON));
  const failed = failure && [
    { type: 'Failed', status: 'True', reason: failure.REASON, message: context.redact(failure.MESSAGE ?? '') },
  ];
  return {
    ...parseCronJob(object, context),
    backoffLimit: parseInteger(object.text('Backoff Limit')),
    deadlineSeconds: parseInteger(object.text('Active Deadline Seconds')?.replace(/s$/, '')),
    conditions: object.part('Completed At') ? [{ type: 'Complete', status: 'True' }] : failed,
  };
}

export function parseReplicaSet(
  object: DescribeSection,
  { redact }: KubectlOutputContext,
): ObjectFields<WorkloadRevision> {
  const annotations = new Map(Object.entries(parseAnnotations(object)));
  const template = parsePodTemplate(object, redact);
  return {
    number: parseInteger(annotations.get(REVISION_ANNOTATION)),
    formerly: annotations.get(`${REVISION_ANNOTATION}-history`)?.split(',').map(Number) ?? [],
    template: template && { ...template, ...pickChecksumAnnotations(parseAnnotations(object.part('Pod Template'))) },
  };
}
