import type { Kind, ObjectsByKind } from '../model/kinds.ts';
import type { ClusterObject } from '../model/object.ts';
import type { PodTemplate, Workload } from '../model/workload.ts';
import { parsePodRow } from './pod-row.ts';
import type { KubectlTableRow } from './table.ts';
import {
  ageToDate,
  type KubectlOutputContext,
  noneToNull,
  type ObjectFields,
  parseAccessModes,
  parseClaimRef,
  parseEndpointAddresses,
  parseInteger,
  parseKubectlList,
  parseLabels,
  parseObjectRef,
  parseOptionalSelector,
  splitOnce,
} from './value-parsers.ts';

/** A wide table shows the main containers and their images. */
function parseTemplateColumns(
  { CONTAINERS, IMAGES }: KubectlTableRow,
  { redact }: KubectlOutputContext,
): PodTemplate | undefined {
  const images = parseKubectlList(IMAGES && redact(IMAGES));
  const containers = parseKubectlList(CONTAINERS)?.map((name, index) => ({
    name,
    role: 'main' as const,
    image: images?.[index],
  }));
  return containers && { containers };
}

function parseWorkloadRow(row: KubectlTableRow, context: KubectlOutputContext): ObjectFields<Workload> {
  const [ready, desired] = splitOnce(row.READY ?? '', '/');
  return {
    ready: parseInteger(ready),
    desired: parseInteger(row.DESIRED ?? desired),
    template: parseTemplateColumns(row, context),
  };
}

function parseJobRow(row: KubectlTableRow, context: KubectlOutputContext): ObjectFields<Workload> {
  const [done, wanted] = splitOnce(row.COMPLETIONS ?? '', '/');
  const type = row.STATUS ?? (wanted && done === wanted ? 'Complete' : undefined);
  return {
    paused: type === undefined ? undefined : type === 'Suspended',
    conditions: type === 'Complete' || type === 'Failed' ? [{ type, status: 'True' }] : undefined,
    template: parseTemplateColumns(row, context),
  };
}

function parseStorageColumns(row: KubectlTableRow): ObjectFields<ObjectsByKind['PersistentVolume']> {
  return { phase: row.STATUS, size: row.CAPACITY || undefined, accessModes: parseAccessModes(row['ACCESS MODES']) };
}

function parseQuotaRow({ REQUEST = '', LIMIT = '' }: KubectlTableRow): ObjectFields<ObjectsByKind['ResourceQuota']> {
  const entries = `${REQUEST}, ${LIMIT}`.split(', ').flatMap((entry) => {
    const [resource, amounts] = splitOnce(entry, ': ');
    return amounts ? [{ resource, amounts: splitOnce(amounts, '/') }] : [];
  });
  const side = (index: 0 | 1): Record<string, string> =>
    Object.fromEntries(entries.map(({ resource, amounts }) => [resource, amounts[index]]));
  return { used: side(0), hard: side(1) };
}

function parseNodeRow(row: KubectlTableRow): ObjectFields<ObjectsByKind['Node']> {
  const states = parseKubectlList(row.STATUS);
  const address = noneToNull(row['INTERNAL-IP']);
  return {
    conditions: states && [{ type: 'Ready', status: states.includes('Ready') ? 'True' : 'False' }],
    cordoned: states?.includes('SchedulingDisabled'),
    addresses: address ? [address] : undefined,
  };
}

const ROW_PARSERS: {
  [K in Kind]?: (row: KubectlTableRow, context: KubectlOutputContext) => ObjectFields<ObjectsByKind[K]>;
} = {
  Pod: parsePodRow,
  Deployment: parseWorkloadRow,
  StatefulSet: parseWorkloadRow,
  DaemonSet: parseWorkloadRow,
  Job: parseJobRow,
  CronJob: (row, context) => ({ paused: row.SUSPEND === 'True', template: parseTemplateColumns(row, context) }),
  ReplicaSet: (row, context) => ({ template: parseTemplateColumns(row, context) }),
  ControllerRevision: (row, { now }) => {
    const owner = parseObjectRef(row.CONTROLLER, undefined);
    const kind = owner?.kind === 'daemonset' ? 'DaemonSet' : 'StatefulSet';
    return {
      owner: owner && { ...owner, kind },
      number: parseInteger(row.REVISION),
      rolledOutAt: ageToDate(row.AGE, now),
    };
  },
  Service: (row) => ({
    type: row.TYPE,
    ip: noneToNull(row['CLUSTER-IP']),
    externalName: row.TYPE === 'ExternalName' ? row['EXTERNAL-IP'] : null,
    selector: parseOptionalSelector(row.SELECTOR),
    ports: parseKubectlList(row['PORT(S)'])?.map((text) => ({
      port: parseInteger(text) ?? 0,
      protocol: splitOnce(text, '/')[1],
    })),
  }),
  Endpoints: (row) => ({ ready: parseEndpointAddresses(row.ENDPOINTS) }),
  Ingress: (row) => ({ className: noneToNull(row.CLASS), hasAddress: Boolean(row.ADDRESS) }),
  PersistentVolumeClaim: (row) => ({
    ...parseStorageColumns(row),
    volume: noneToNull(row.VOLUME),
    storageClass: noneToNull(row.STORAGECLASS) ?? undefined,
  }),
  PersistentVolume: (row) => ({
    ...parseStorageColumns(row),
    claim: parseClaimRef(row.CLAIM),
    storageClass: row.STORAGECLASS,
  }),
  StorageClass: (row) => ({
    provisioner: row.PROVISIONER,
    isDefault: row.NAME?.endsWith('(default)'),
    waitsForConsumer: row.VOLUMEBINDINGMODE === 'WaitForFirstConsumer',
  }),
  ResourceQuota: parseQuotaRow,
  PodDisruptionBudget: (row) => ({
    minAvailable: noneToNull(row['MIN AVAILABLE']),
    maxUnavailable: noneToNull(row['MAX UNAVAILABLE']),
    disruptionsAllowed: parseInteger(row['ALLOWED DISRUPTIONS']),
  }),
  HorizontalPodAutoscaler: (row) => ({
    target: parseObjectRef(row.REFERENCE, undefined),
    minReplicas: parseInteger(row.MINPODS),
    maxReplicas: parseInteger(row.MAXPODS),
    currentReplicas: parseInteger(row.REPLICAS),
  }),
  Node: parseNodeRow,
};

export function parseObjectRow(
  kind: Kind,
  row: KubectlTableRow,
  context: KubectlOutputContext,
): ObjectFields<ClusterObject> {
  return {
    namespace: row.NAMESPACE,
    labels: parseLabels(row.LABELS),
    createdAt: ageToDate(row.AGE, context.now),
    ...ROW_PARSERS[kind]?.(row, context),
  };
}
