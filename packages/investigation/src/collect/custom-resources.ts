// Reads the custom resources that may bear on a scope, and then those that they refer to.
import {
  API_NAMES_BY_KIND,
  type CustomResource,
  type CustomResourceKind,
  getCrdName,
  isNameOfCustomKind,
  toObjectKey,
} from '@dod/cluster';
import { isWorkloadAbnormal } from '../checks/workload-health.ts';
import { buildCustomResourceGraph } from '../operators/custom-resource-graph.ts';
import { isFailingOrStuck } from '../operators/custom-resource-health.ts';
import { getOperatorHealthRules, isNoisyCustomKind } from '../operators/known-operators.ts';
import { findReferencedKind, listSpecReferences } from '../operators/spec-references.ts';
import type { CustomResourceGraph, CustomResourceInventory, InvestigationScope, Workload } from '../types/index.ts';
import type { ClusterReader } from './cluster-reader.ts';

/** From a route to its Gateway, to the Gateway's class or Certificate, to that one's issuer. */
const MAX_HOPS = 3;
const MAX_REFERENCED_LISTS = 40;

const isKnownKind = (kind: CustomResourceKind): boolean => Object.keys(getOperatorHealthRules(kind)).length > 0;

/** `workloads` are those that the target names, and undefined if it names none. */
export async function readCustomResources(
  reader: ClusterReader,
  { namespace, target }: InvestigationScope,
  workloads: Workload[] | undefined,
  now: Date,
): Promise<CustomResourceInventory> {
  const kinds = target?.kind === 'Node' ? [] : await reader.listCustomKinds();
  const lists = new Map<string, ReturnType<ClusterReader['listCustom']>>();
  const complete = new Set<string>();
  const found = new Map<string, CustomResource>();
  const forbidden = new Set<CustomResourceKind>();
  const toListKey = (kind: CustomResourceKind, place: string | undefined): string =>
    `${getCrdName(kind)}/${kind.clusterWide || !namespace ? '' : place}`;

  async function read(kind: CustomResourceKind, place: string | undefined, isNeeded: boolean): Promise<void> {
    const key = toListKey(kind, place);
    const reading = lists.get(key) ?? reader.listCustom(kind, namespace && place);
    lists.set(key, reading);
    const list = await reading;
    if (list === 'forbidden') {
      if (isNeeded) forbidden.add(kind);
      return;
    }
    if (list?.isComplete) complete.add(key);
    for (const one of list?.resources ?? []) found.set(`${one.group}/${toObjectKey(one)}`, one);
  }

  const buildGraph = (): CustomResourceGraph => {
    const resources = [...found].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, resource]) => resource);
    return buildCustomResourceGraph(
      { kinds, resources, isComplete: (kind, place) => complete.has(toListKey(kind, place)) },
      now,
    );
  };

  const isCustomTarget =
    target !== undefined &&
    (!workloads || target.kind !== 'Workload') &&
    !Object.hasOwn(API_NAMES_BY_KIND, target.kind);
  const isTargetKind = (kind: CustomResourceKind): boolean => isCustomTarget && isNameOfCustomKind(target.kind, kind);
  const ownerKinds = new Set(workloads?.map(({ resource, controller }) => (controller?.owner ?? resource).kind));
  const isNeeded = (kind: CustomResourceKind): boolean =>
    !target ||
    isTargetKind(kind) ||
    ownerKinds.has(kind.kind) ||
    (target.kind === 'Ingress' && kind.kind === 'Certificate') ||
    (isKnownKind(kind) && Boolean(getOperatorHealthRules(kind).servesWorkloads && workloads?.some(isWorkloadAbnormal)));
  const local = kinds.filter(
    (kind) => isTargetKind(kind) || (!isNoisyCustomKind(kind) && !(namespace && kind.clusterWide)),
  );
  const readEach = (some: CustomResourceKind[]): Promise<unknown> =>
    Promise.all(some.map((kind) => read(kind, namespace, isNeeded(kind))));

  // Alerts come in storms, so a workload's diagnosis lists every kind only once something points to an operator.
  await readEach(local.filter((kind) => isNeeded(kind) || getOperatorHealthRules(kind).servesWorkloads));
  const first = buildGraph();
  const isWaiting = workloads?.some(({ unhealthy }) => unhealthy.some(({ phase }) => phase === 'Pending'));
  const isUnsettled = first.resources.some((one) => first.healthOf(one).problems.length > 0);
  if (isCustomTarget || isWaiting || isUnsettled) await readEach(local);

  const followed = new Set<CustomResource>();
  const limit = lists.size + MAX_REFERENCED_LISTS;
  for (let hop = 0; hop < MAX_HOPS; hop++) {
    const { resources, healthOf } = buildGraph();
    const reads: Promise<void>[] = [];
    for (const resource of resources.filter((one) => !followed.has(one))) {
      followed.add(resource);
      const isFailing = isFailingOrStuck(healthOf(resource));
      for (const reference of listSpecReferences(resource)) {
        // A Gateway's Secret leads to a Certificate, and a missing Issuer may have been meant as a ClusterIssuer.
        const names = [
          reference.field === 'certificateRefs' ? 'Certificate' : reference.kind,
          `Cluster${reference.kind}`,
        ];
        const group = reference.field === 'certificateRefs' ? undefined : reference.group;
        for (const [index, name] of names.entries()) {
          const kind = findReferencedKind({ kind: name, group }, resource, kinds);
          const place = reference.namespace;
          if (kind && (place || kind.clusterWide) && lists.size < limit)
            reads.push(read(kind, place, isFailing && index === 0));
        }
      }
    }
    await Promise.all(reads);
  }

  const graph = buildGraph();
  const isTarget = (one: CustomResource): boolean =>
    one.name === target?.name &&
    (one.namespace ?? namespace) === namespace &&
    (target.kind === 'Workload' ||
      kinds.some((kind) => isTargetKind(kind) && kind.kind === one.kind && kind.group === one.group));
  return {
    ...graph,
    target: isCustomTarget ? graph.resources.find(isTarget) : undefined,
    isKindUnknown: isCustomTarget && target.kind !== 'Workload' && !workloads && !kinds.some(isTargetKind),
    forbidden: kinds
      .filter((kind) => forbidden.has(kind))
      .sort((one, other) => Number(isKnownKind(other)) - Number(isKnownKind(one))),
  };
}
