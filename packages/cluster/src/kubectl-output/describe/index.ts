import type { Kind, ObjectsByKind } from '../../model/kinds.ts';
import type { Taint } from '../../model/node.ts';
import type { ClusterObject } from '../../model/object.ts';
import { parseKubectlTable } from '../table.ts';
import {
  type KubectlOutputContext,
  noneToNull,
  type ObjectFields,
  parseAccessModes,
  parseClaimRef,
  parseInteger,
  parseKubectlList,
  parseLabels,
  parseObjectRef,
  parseOptionalSelector,
  parseTimestamp,
  splitOnce,
} from '../value-parsers.ts';
import { parseConditions } from './conditions.ts';
import { parseConfigMap } from './config-map.ts';
import { parseEndpoints, parseIngress, parseNetworkPolicy, parseService } from './network.ts';
import { parsePod } from './pod.ts';
import { DescribeSection } from './section.ts';
import * as workloads from './workloads.ts';

function toTaint(text: string): Taint {
  const [pair, effect] = splitOnce(text, ':');
  const [key, value] = splitOnce(pair, '=');
  return { key, value: value || undefined, effect };
}

function toStorage(object: DescribeSection): ObjectFields<ObjectsByKind['PersistentVolume']> {
  const [phase] = splitOnce(object.text('Status') ?? '', ' ');
  return {
    phase: phase === 'Terminating' ? undefined : phase || undefined,
    deleting: phase === 'Terminating',
    accessModes: parseAccessModes(object.text('Access Modes')),
    size: object.text('Capacity') || undefined,
  };
}

const PARSERS_BY_KIND: {
  [K in Kind]?: (object: DescribeSection, context: KubectlOutputContext) => ObjectFields<ObjectsByKind[K]>;
} = {
  Pod: parsePod,
  Deployment: workloads.parseDeployment,
  StatefulSet: workloads.parseStatefulSet,
  DaemonSet: workloads.parseDaemonSet,
  CronJob: workloads.parseCronJob,
  Job: workloads.parseJob,
  ReplicaSet: workloads.parseReplicaSet,
  Service: parseService,
  Endpoints: parseEndpoints,
  Ingress: (object) => ({
    ...parseIngress(object),
    tlsSecrets: object.part('TLS')?.items.flatMap((line) => /^(\S+) terminates/.exec(line)?.[1] ?? []),
  }),
  NetworkPolicy: parseNetworkPolicy,
  ConfigMap: parseConfigMap,
  PersistentVolumeClaim: (object) => ({
    ...toStorage(object),
    // No class and the default class are printed alike.
    storageClass: object.text('StorageClass') || undefined,
    volume: noneToNull(object.text('Volume')),
  }),
  PersistentVolume: (object) => ({
    ...toStorage(object),
    storageClass: object.text('StorageClass'),
    claim: parseClaimRef(object.text('Claim')),
  }),
  StorageClass: (object) => ({
    provisioner: object.text('Provisioner'),
    isDefault: object.text('IsDefaultClass') === 'Yes',
    waitsForConsumer: object.text('VolumeBindingMode') === 'WaitForFirstConsumer',
  }),
  ResourceQuota: ({ lines }) => {
    const start = lines.findIndex((line) => line.startsWith('Resource '));
    const rows = start === -1 ? [] : parseKubectlTable(lines.slice(start));
    const column = (name: string): Record<string, string> =>
      Object.fromEntries(rows.map((row) => [row.RESOURCE, row[name]]));
    return { hard: column('HARD'), used: column('USED') };
  },
  PodDisruptionBudget: (object) => ({
    selector: parseOptionalSelector(object.text('Selector')),
    minAvailable: object.text('Min available') ?? null,
    maxUnavailable: object.text('Max unavailable') ?? null,
    disruptionsAllowed: parseInteger(object.part('Status')?.text('Allowed disruptions')),
  }),
  HorizontalPodAutoscaler: (object, { redact }) => ({
    target: parseObjectRef(object.text('Reference'), object.text('Namespace')),
    minReplicas: parseInteger(object.text('Min replicas')),
    maxReplicas: parseInteger(object.text('Max replicas')),
    currentReplicas: parseInteger(object.parts.find(({ key }) => key.endsWith(' pods'))?.value),
    conditions: parseConditions(object, redact),
  }),
  Node: (object, { redact }) => ({
    addresses: object.part('Addresses')?.parts.map(({ value }) => value),
    conditions: parseConditions(object, redact),
    cordoned: object.text('Unschedulable') === 'true',
    taints: object.part('Taints')?.items.map(toTaint),
    allocatable: object.part('Allocatable') && object.pairs('Allocatable'),
    requested:
      object.part('Allocated resources') &&
      Object.fromEntries(
        object
          .table('Allocated resources')
          .map(({ RESOURCE, REQUESTS = '' }) => [RESOURCE, splitOnce(REQUESTS, ' ')[0]]),
      ),
  }),
};

/** kubectl does not indent a termination message, so its lines would otherwise be parsed as fields. */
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

/** Splits the output of `kubectl describe` into one section for each object. */
export function splitDescribeOutput(text: string): DescribeSection[] {
  return text
    .split(/^(?=Name:[ \t]+\S+ *\n(?:Namespace|Labels|Roles|IsDefaultClass):)/m)
    .map((one) => new DescribeSection('', indentMessages(one.split('\n'))))
    .filter((object) => object.text('Name'));
}

export function parseDescribedObject(
  kind: Kind,
  object: DescribeSection,
  context: KubectlOutputContext,
): ObjectFields<ClusterObject> {
  const namespace = object.text('Namespace') || undefined;
  const showsOwner = kind === 'Pod' || kind === 'ReplicaSet' || kind === 'Job';
  return {
    namespace,
    labels: parseLabels(object.text('Labels')),
    owner: parseObjectRef(object.text('Controlled By'), namespace) ?? (showsOwner ? null : undefined),
    createdAt: parseTimestamp(
      object.text('CreationTimestamp') ?? object.text('Created on') ?? object.text('Start Time'),
    ),
    finalizers: parseKubectlList(object.text('Finalizers')?.slice(1, -1)),
    ...PARSERS_BY_KIND[kind]?.(object, context),
  };
}
