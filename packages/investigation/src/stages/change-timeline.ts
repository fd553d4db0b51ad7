// One timeline of what changed lately: rollouts, Helm revisions, ConfigMap writes, scaling and node events.
import { type ClusterEvent, type ObjectRef, toObjectKey, toObjectRef } from '@dod/cluster';
import { groupBy, type Language, MINUTE_MS, type Text, untranslatedText } from '@dod/runtime';
import { findConfigMapWritesBetween } from '../checks/config-changes.ts';
import { listRecentRollouts, RECENT_CHANGE_WINDOW_MS } from '../checks/recent-rollouts.ts';
import { truncateEnd } from '../messages/format.ts';
import * as messages from '../messages/timeline.ts';
import type { ClusterSnapshot, Conclusion, TimelineChange, Workload } from '../types/index.ts';

interface Entry {
  at: Date | undefined;
  kind: TimelineChange['kind'];
  resource: ObjectRef;
  summary: Text;
  /** The workload that it bears on, where that is not `resource`. */
  about?: ObjectRef;
}

const MAX_CHANGES = 15;
/** The scaling that a rollout or an autoscaler does follows it within this time. */
const FOLLOW_UP_MS = 2 * MINUTE_MS;
const NODE_EVENT = /^(?:NodeNotReady|NodeNotSchedulable|NodeSchedulable|Rebooted|RemovingNode|DeletingNode|SystemOOM)$/;

const fromEvent = (kind: Entry['kind'], { about, lastSeen, message }: ClusterEvent): Entry => ({
  at: lastSeen,
  kind,
  resource: about,
  summary: untranslatedText(truncateEnd(message, 200)),
});

function listScaling(workload: Workload, events: ClusterEvent[], rollouts: Entry[]): Entry[] {
  const { resource, revisions, controller } = workload;
  const current = revisions[0]?.name ?? '';
  const own = events.filter(({ about }) => toObjectKey(about) === toObjectKey(resource));
  // A rollout scales its ReplicaSets step by step, for as long as it still scales an old one down.
  const steps = own.filter(({ message }) => !message.includes(current)).map(({ lastSeen }) => lastSeen);
  const causes = [controller?.createdAt, ...rollouts.map(({ at }) => at)];
  const isRolloutStep = ({ lastSeen, message }: ClusterEvent): boolean =>
    steps.some((at) => Number(at) >= Number(lastSeen)) ||
    (/ from 0 to |[^\d] to \d+$/.test(message.replace(current, '')) &&
      causes.some((at) => Math.abs(Number(lastSeen) - Number(at)) <= FOLLOW_UP_MS / 12));
  return own
    .filter((one) => one.reason === 'ScalingReplicaSet' && !isRolloutStep(one))
    .map((one) => fromEvent('scaling', one));
}

function listWorkloadChanges(workload: Workload, { now, changeEvents = [] }: ClusterSnapshot): Entry[] {
  const { resource, controller, configMaps = [] } = workload;
  const rollouts = listRecentRollouts(workload, now).map(
    ({ at, number, returnedTo, changes }): Entry => ({
      at,
      kind: returnedTo === undefined ? 'rollout' : 'rollback',
      resource,
      summary: messages.rolledOutMessage(number, returnedTo, changes),
    }),
  );
  const writes = findConfigMapWritesBetween(workload, 0, Number.POSITIVE_INFINITY).flatMap(
    ({ object, written }): Entry[] =>
      object && written
        ? [
            {
              at: written.at,
              kind: 'configuration',
              resource: object,
              about: resource,
              summary: messages.configWrittenMessage(written.by),
            },
          ]
        : [],
  );
  const releases = [controller, ...configMaps].flatMap((one): Entry[] => {
    if (!one?.release?.appliedAt) return [];
    const { name, namespace, appliedAt: at, chart, revision } = one.release;
    const release = { kind: 'Release', namespace, name };
    return [
      {
        at,
        kind: 'helm',
        resource: release,
        about: resource,
        summary: messages.releaseAppliedMessage(chart, revision),
      },
    ];
  });
  return [...rollouts, ...writes, ...releases, ...listScaling(workload, changeEvents, rollouts)];
}

function listNodeChanges({ listed, workloads, nodes, changeEvents = [] }: ClusterSnapshot): Entry[] {
  const used = new Set([
    ...nodes.map(({ name }) => name),
    ...workloads.flatMap(({ pods }) => pods.map(({ node }) => node)),
  ]);
  const conditions = (listed('Node', undefined) ?? [])
    .filter(({ name }) => used.has(name))
    .flatMap((node) =>
      (node.conditions ?? [])
        // A node that is new, or that came back, renews all of its conditions, and Ready stands for them.
        .filter(({ type, status }) => type === 'Ready' || status === 'True')
        .filter(({ status, since }) => status !== 'True' || Number(since) - Number(node.createdAt) > FOLLOW_UP_MS)
        .map(
          (one): Entry => ({
            at: one.since,
            kind: 'node',
            resource: node,
            summary: messages.conditionChangedMessage(one),
          }),
        ),
    );
  const events = changeEvents.filter(({ about, reason }) => about.kind === 'Node' && NODE_EVENT.test(reason));
  return [...conditions, ...events.map((one) => fromEvent('node', one))];
}

/** The latest first. When there are too many, those of the workloads that the report is about are kept. */
export function buildChangeTimeline(
  snapshot: ClusterSnapshot,
  conclusions: Conclusion[],
  language: Language,
): TimelineChange[] {
  const { allWorkloads, targeted, scope, now, changeEvents = [] } = snapshot;
  const named = conclusions.flatMap(({ resource, affects }) => [resource, ...affects]);
  const involved = new Set(
    [...named, ...(scope.target ? targeted.map(({ resource }) => resource) : [])].map(toObjectKey),
  );
  const eventsByObject = groupBy(changeEvents, ({ about }) => toObjectKey(about));
  const entries = [
    ...allWorkloads.flatMap((one) =>
      listWorkloadChanges(one, { ...snapshot, changeEvents: eventsByObject.get(toObjectKey(one.resource)) }),
    ),
    ...changeEvents.filter(({ reason }) => reason === 'SuccessfulRescale').map((one) => fromEvent('scaling', one)),
    ...listNodeChanges(snapshot),
  ]
    .flatMap(({ at, about, ...entry }) =>
      at && now.getTime() - at.getTime() <= RECENT_CHANGE_WINDOW_MS
        ? [{ ...entry, at, isInvolved: involved.has(toObjectKey(about ?? entry.resource)) }]
        : [],
    )
    .sort((one, other) => Number(other.isInvolved) - Number(one.isInvolved) || Number(other.at) - Number(one.at));

  // Workloads share ConfigMaps, and one Helm revision writes many objects.
  const kept: typeof entries = [];
  for (const entry of entries) {
    const isRepeat = kept.some(
      ({ kind, resource, at }) =>
        kind === entry.kind &&
        (kind === 'helm' || kind === 'configuration') &&
        toObjectKey(resource) === toObjectKey(entry.resource) &&
        Math.abs(Number(at) - Number(entry.at)) <= FOLLOW_UP_MS / 12,
    );
    if (!isRepeat && kept.push(entry) === MAX_CHANGES) break;
  }
  return kept
    .sort((one, other) => Number(other.at) - Number(one.at))
    .map(({ at, kind, resource, summary, isInvolved }) => ({
      at: at.toISOString(),
      kind,
      resource: toObjectRef(resource),
      summary: summary[language],
      involved: isInvolved,
    }));
}
