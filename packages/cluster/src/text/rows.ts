import type { Kind, Objects } from '../model/kinds.ts';
import type { ClusterObject } from '../model/object.ts';
import type { Template, Workload } from '../model/workload.ts';
import { podInRow } from './pod-row.ts';
import type { Row } from './table.ts';
import {
  ago,
  type Facts,
  orNull,
  type Reading,
  selectorOrNull,
  splitAt,
  toAccessModes,
  toAddresses,
  toClaimRef,
  toLabels,
  toList,
  toNumber,
  toRef,
} from './values.ts';

/** A wide table shows the main containers and their images. */
function templateIn({ CONTAINERS, IMAGES }: Row, { redact }: Reading): Template | undefined {
  const images = toList(IMAGES && redact(IMAGES));
  const containers = toList(CONTAINERS)?.map((name, index) => ({
    name,
    role: 'main' as const,
    image: images?.[index],
  }));
  return containers && { containers };
}

function replicated(row: Row, reading: Reading): Facts<Workload> {
  const [ready, desired] = splitAt(row.READY ?? '', '/');
  return { ready: toNumber(ready), desired: toNumber(row.DESIRED ?? desired), template: templateIn(row, reading) };
}

function job(row: Row, reading: Reading): Facts<Workload> {
  const [done, wanted] = splitAt(row.COMPLETIONS ?? '', '/');
  const type = row.STATUS ?? (wanted && done === wanted ? 'Complete' : undefined);
  return {
    paused: type === undefined ? undefined : type === 'Suspended',
    conditions: type === 'Complete' || type === 'Failed' ? [{ type, status: 'True' }] : undefined,
    template: templateIn(row, reading),
  };
}

function storage(row: Row): Facts<Objects['PersistentVolume']> {
  return { phase: row.STATUS, size: row.CAPACITY || undefined, accessModes: toAccessModes(row['ACCESS MODES']) };
}

function quota({ REQUEST = '', LIMIT = '' }: Row): Facts<Objects['ResourceQuota']> {
  const entries = `${REQUEST}, ${LIMIT}`.split(', ').flatMap((entry) => {
    const [resource, amounts] = splitAt(entry, ': ');
    return amounts ? [{ resource, amounts: splitAt(amounts, '/') }] : [];
  });
  const side = (index: 0 | 1): Record<string, string> =>
    Object.fromEntries(entries.map(({ resource, amounts }) => [resource, amounts[index]]));
  return { used: side(0), hard: side(1) };
}

function node(row: Row): Facts<Objects['Node']> {
  const states = toList(row.STATUS);
  const address = orNull(row['INTERNAL-IP']);
  return {
    conditions: states && [{ type: 'Ready', status: states.includes('Ready') ? 'True' : 'False' }],
    cordoned: states?.includes('SchedulingDisabled'),
    addresses: address ? [address] : undefined,
  };
}

const ROWS: { [K in Kind]?: (row: Row, reading: Reading) => Facts<Objects[K]> } = {
  Pod: podInRow,
  Deployment: replicated,
  StatefulSet: replicated,
  DaemonSet: replicated,
  Job: job,
  CronJob: (row, reading) => ({ paused: row.SUSPEND === 'True', template: templateIn(row, reading) }),
  ReplicaSet: (row, reading) => ({ template: templateIn(row, reading) }),
  ControllerRevision: (row, { now }) => {
    const owner = toRef(row.CONTROLLER, undefined);
    const kind = owner?.kind === 'daemonset' ? 'DaemonSet' : 'StatefulSet';
    return { owner: owner && { ...owner, kind }, number: toNumber(row.REVISION), rolledOutAt: ago(row.AGE, now) };
  },
  Service: (row) => ({
    type: row.TYPE,
    ip: orNull(row['CLUSTER-IP']),
    externalName: row.TYPE === 'ExternalName' ? row['EXTERNAL-IP'] : null,
    selector: selectorOrNull(row.SELECTOR),
    ports: toList(row['PORT(S)'])?.map((text) => ({ port: toNumber(text) ?? 0, protocol: splitAt(text, '/')[1] })),
  }),
  Endpoints: (row) => ({ ready: toAddresses(row.ENDPOINTS) }),
  Ingress: (row) => ({ className: orNull(row.CLASS), hasAddress: Boolean(row.ADDRESS) }),
  PersistentVolumeClaim: (row) => ({
    ...storage(row),
    volume: orNull(row.VOLUME),
    storageClass: orNull(row.STORAGECLASS) ?? undefined,
  }),
  PersistentVolume: (row) => ({ ...storage(row), claim: toClaimRef(row.CLAIM), storageClass: row.STORAGECLASS }),
  StorageClass: (row) => ({
    provisioner: row.PROVISIONER,
    isDefault: row.NAME?.endsWith('(default)'),
    waitsForConsumer: row.VOLUMEBINDINGMODE === 'WaitForFirstConsumer',
  }),
  ResourceQuota: quota,
  PodDisruptionBudget: (row) => ({
    minAvailable: orNull(row['MIN AVAILABLE']),
    maxUnavailable: orNull(row['MAX UNAVAILABLE']),
    disruptionsAllowed: toNumber(row['ALLOWED DISRUPTIONS']),
  }),
  HorizontalPodAutoscaler: (row) => ({
    target: toRef(row.REFERENCE, undefined),
    minReplicas: toNumber(row.MINPODS),
    maxReplicas: toNumber(row.MAXPODS),
    currentReplicas: toNumber(row.REPLICAS),
  }),
  Node: node,
};

export function rowFacts(kind: Kind, row: Row, reading: Reading): Facts<ClusterObject> {
  return {
    namespace: row.NAMESPACE,
    labels: toLabels(row.LABELS),
    createdAt: ago(row.AGE, reading.now),
    ...ROWS[kind]?.(row, reading),
  };
}
