import type { Kind, Objects } from '../../model/kinds.ts';
import type { Taint } from '../../model/node.ts';
import type { ClusterObject } from '../../model/object.ts';
import { parseTable } from '../table.ts';
import {
  type Facts,
  orNull,
  type Reading,
  selectorOrNull,
  splitAt,
  toAccessModes,
  toClaimRef,
  toLabels,
  toList,
  toNumber,
  toRef,
  toTime,
} from '../values.ts';
import { toConditions } from './conditions.ts';
import { toConfigMap } from './config-map.ts';
import { toEndpoints, toIngress, toNetworkPolicy, toService } from './network.ts';
import { toPod } from './pod.ts';
import { Section } from './section.ts';
import { toCronJob, toDaemonSet, toDeployment, toJob, toReplicaSet, toStatefulSet } from './workloads.ts';

function toTaint(text: string): Taint {
  const [pair, effect] = splitAt(text, ':');
  const [key, value] = splitAt(pair, '=');
  return { key, value: value || undefined, effect };
}

function toStorage(object: Section): Facts<Objects['PersistentVolume']> {
  const [phase] = splitAt(object.text('Status') ?? '', ' ');
  return {
    phase: phase === 'Terminating' ? undefined : phase || undefined,
    deleting: phase === 'Terminating',
    accessModes: toAccessModes(object.text('Access Modes')),
    size: object.text('Capacity') || undefined,
  };
}

const DESCRIBERS: { [K in Kind]?: (object: Section, reading: Reading) => Facts<Objects[K]> } = {
  Pod: toPod,
  Deployment: toDeployment,
  StatefulSet: toStatefulSet,
  DaemonSet: toDaemonSet,
  CronJob: toCronJob,
  Job: toJob,
  ReplicaSet: toReplicaSet,
  Service: toService,
  Endpoints: toEndpoints,
  Ingress: toIngress,
  NetworkPolicy: toNetworkPolicy,
  ConfigMap: toConfigMap,
  PersistentVolumeClaim: (object) => ({
    ...toStorage(object),
    // No class and the default class are printed alike.
    storageClass: object.text('StorageClass') || undefined,
    volume: orNull(object.text('Volume')),
  }),
  PersistentVolume: (object) => ({
    ...toStorage(object),
    storageClass: object.text('StorageClass'),
    claim: toClaimRef(object.text('Claim')),
  }),
  StorageClass: (object) => ({
    provisioner: object.text('Provisioner'),
    isDefault: object.text('IsDefaultClass') === 'Yes',
    waitsForConsumer: object.text('VolumeBindingMode') === 'WaitForFirstConsumer',
  }),
  ResourceQuota: ({ lines }) => {
    const start = lines.findIndex((line) => line.startsWith('Resource '));
    const rows = start === -1 ? [] : parseTable(lines.slice(start));
    const column = (name: string): Record<string, string> =>
      Object.fromEntries(rows.map((row) => [row.RESOURCE, row[name]]));
    return { hard: column('HARD'), used: column('USED') };
  },
  PodDisruptionBudget: (object) => ({
    selector: selectorOrNull(object.text('Selector')),
    minAvailable: object.text('Min available') ?? null,
    maxUnavailable: object.text('Max unavailable') ?? null,
    disruptionsAllowed: toNumber(object.part('Status')?.text('Allowed disruptions')),
  }),
  HorizontalPodAutoscaler: (object, { redact }) => ({
    target: toRef(object.text('Reference'), object.text('Namespace')),
    minReplicas: toNumber(object.text('Min replicas')),
    maxReplicas: toNumber(object.text('Max replicas')),
    currentReplicas: toNumber(object.parts.find(({ key }) => key.endsWith(' pods'))?.value),
    conditions: toConditions(object, redact),
  }),
  Node: (object, { redact }) => ({
    addresses: object.part('Addresses')?.parts.map(({ value }) => value),
    conditions: toConditions(object, redact),
    cordoned: object.text('Unschedulable') === 'true',
    taints: object.part('Taints')?.items.map(toTaint),
    allocatable: object.part('Allocatable') && object.pairs('Allocatable'),
    requested:
      object.part('Allocated resources') &&
      Object.fromEntries(
        object.table('Allocated resources').map(({ RESOURCE, REQUESTS = '' }) => [RESOURCE, splitAt(REQUESTS, ' ')[0]]),
      ),
  }),
};

/** A container's last words are printed as they are, so that their lines would pass for fields. */
function indentMessages(lines: string[]): string[] {
  let end = -1;
  let exit = 0;
  return lines.map((line, index) => {
    if (index < end) return `        ${line}`;
    if (line.startsWith('      Message:')) {
      while (
        exit < lines.length &&
        (exit <= index || !/^ {6}Exit Code:|^ {4}(?:Ready|Last State):/.test(lines[exit] ?? ''))
      )
        exit++;
      if (exit < lines.length) end = exit;
    }
    return line;
  });
}

/** The objects in the output of `describe`. */
export function splitDescriptions(text: string): Section[] {
  return text
    .split(/^(?=Name:[ \t]+\S+ *\n(?:Namespace|Labels|Roles|IsDefaultClass):)/m)
    .map((one) => new Section('', indentMessages(one.split('\n'))))
    .filter((object) => object.text('Name'));
}

export function describedFacts(kind: Kind, object: Section, reading: Reading): Facts<ClusterObject> {
  const namespace = object.text('Namespace') || undefined;
  const showsOwner = kind === 'Pod' || kind === 'ReplicaSet' || kind === 'Job';
  return {
    namespace,
    labels: toLabels(object.text('Labels')),
    owner: toRef(object.text('Controlled By'), namespace) ?? (showsOwner ? null : undefined),
    createdAt: toTime(object.text('CreationTimestamp') ?? object.text('Created on') ?? object.text('Start Time')),
    finalizers: toList(object.text('Finalizers')?.slice(1, -1)),
    ...DESCRIBERS[kind]?.(object, reading),
  };
}
