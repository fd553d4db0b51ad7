// How custom resources relate to each other and to workloads.
import { type CustomResource, type CustomResourceKind, type ObjectRef, toObjectKey } from '@dod/cluster';
import { DAY_MS, groupBy } from '@dod/runtime';
import { memoize } from '../memoize.ts';
import type { CustomResourceGraph, ResolvedReference, ResourceReference } from '../types/index.ts';
import { assessCustomResourceHealth, isFailingOrStuck } from './custom-resource-health.ts';
import { getStringField, toJsonObjectList } from './json-fields.ts';
import { findReferencedKind, listOperatorWrittenSecrets, listSpecReferences } from './spec-references.ts';

export interface FetchedCustomResources {
  kinds: CustomResourceKind[];
  resources: CustomResource[];
  isComplete(this: void, kind: CustomResourceKind, namespace: string | undefined): boolean;
}

const RUN_KIND = /(?:Run|Backup|Restore|Request|Order|Challenge|Workflow|Job|Experiment|Snapshot|Migration)$/;
const MAX_OWNERS = 8;

const toGroupKey = (ref: ObjectRef & { group: string }): string => `${ref.group}/${toObjectKey(ref)}`;

/** Runs without an owner belong together if their names differ only in a generated end. */
const toSeriesKey = ({ kind, namespace, name, owner }: CustomResource): string =>
  toObjectKey({ kind, namespace, name: owner?.name ?? name.replace(/(?:-[\d-]+|-[a-z\d]{5})$/, '') });

export function buildCustomResourceGraph(
  { kinds, resources, isComplete }: FetchedCustomResources,
  now: Date,
): CustomResourceGraph {
  const byKey = new Map(resources.map((one) => [toObjectKey(one), one]));
  const byGroupKey = new Map(resources.map((one) => [toGroupKey(one), one]));
  const secretWriters = new Map(
    resources.flatMap((one) =>
      listOperatorWrittenSecrets(one).map((name) => [`${one.namespace}/${name}`, one] as const),
    ),
  );
  const latestRuns = new Map(
    resources
      .toSorted((one, other) => Number(one.createdAt ?? 0) - Number(other.createdAt ?? 0))
      .map((one) => [toSeriesKey(one), one]),
  );
  const healthOf = memoize((resource: CustomResource) => assessCustomResourceHealth(resource, now), toGroupKey);

  const find = (ref: ObjectRef): CustomResource | undefined =>
    byKey.get(toObjectKey(ref)) ?? byKey.get(toObjectKey({ ...ref, namespace: undefined }));
  const ownerOf: CustomResourceGraph['ownerOf'] = ({ owner }) => (owner ? find(owner) : undefined);

  function lineageOf(resource: CustomResource): CustomResource[] {
    const lineage = new Set([resource]);
    for (const member of lineage) if (lineage.size < MAX_OWNERS) lineage.add(ownerOf(member) ?? member);
    return [...lineage];
  }

  function resolve(reference: ResourceReference, from: CustomResource): ResolvedReference {
    const { name } = reference;
    if (reference.kind === 'Secret')
      return { ...reference, target: secretWriters.get(`${reference.namespace}/${name}`) };
    const kind = findReferencedKind(reference, from, kinds);
    if (!kind) return { ...reference, target: undefined };
    const { group } = kind;
    const namespace = kind.clusterWide ? undefined : reference.namespace;
    const isKnown = isComplete(kind, namespace) && (kind.clusterWide || namespace !== undefined);
    return {
      ...reference,
      namespace,
      target: byGroupKey.get(toGroupKey({ group, kind: kind.kind, namespace, name })) ?? (isKnown ? null : undefined),
      clusterWideNamesake: byGroupKey.get(toGroupKey({ group, kind: `Cluster${kind.kind}`, name })),
    };
  }

  function isOver(run: CustomResource): boolean {
    if (!RUN_KIND.test(run.kind) || run.kind.startsWith('Scheduled')) return false;
    // The challenges of one order run side by side.
    const latest = run.kind === 'Challenge' ? run : latestRuns.get(toSeriesKey(run));
    if (Number(latest?.createdAt) > Number(run.createdAt)) return true;
    const owner = ownerOf(run);
    const state = owner && healthOf(owner).state;
    return state === 'healthy' || ((!state || state === 'unknown') && Number(now) - Number(run.createdAt) > DAY_MS);
  }

  const deployers = groupBy(
    resources
      .filter((resource) => isFailingOrStuck(healthOf(resource)))
      .flatMap((resource) => {
        const listed = toJsonObjectList(resource.status.resources).map((one) =>
          ['kind', 'namespace', 'name'].map((key) => getStringField(one, key)).join('/'),
        );
        const mentioned = healthOf(resource).problems.flatMap(
          ({ message }) => message?.match(/\b[A-Z]\w{1,30}\/[a-z\d-]+\/[a-z\d.-]*[a-z\d]/g) ?? [],
        );
        return [...listed, ...mentioned].map((key) => ({ key, resource }));
      }),
    ({ key }) => key,
  );

  return {
    resources,
    healthOf,
    ownerOf,
    lineageOf,
    referencesOf: memoize(
      (resource: CustomResource) => listSpecReferences(resource).map((one) => resolve(one, resource)),
      toGroupKey,
    ),
    isPastRun: (resource) => lineageOf(resource).some(isOver),
    managersOf({ resource, controller }) {
      const owner = controller ? ownerOf(controller) : find(resource);
      const deploying = deployers.get(toObjectKey(resource))?.map((one) => one.resource) ?? [];
      return [...(owner ? lineageOf(owner) : []), ...deploying];
    },
  };
}
