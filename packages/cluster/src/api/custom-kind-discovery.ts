import type { V1APIGroupList, V1APIResourceList } from '@kubernetes/client-node';
import { type CustomResourceKind, isCustomKind } from '../model/custom-resource.ts';
import { type KubeApi, KubeApiError } from './client.ts';

const ACCEPT = [
  ...['v2', 'v2beta1'].map((version) => `application/json;g=apidiscovery.k8s.io;v=${version};as=APIGroupDiscoveryList`),
  'application/json',
].join();

interface DiscoveredResource {
  resource: string;
  responseKind?: { kind: string };
  scope: string;
  verbs?: string[];
  shortNames?: string[] | undefined;
}

interface DiscoveredGroup {
  metadata: { name?: string };
  /** The preferred one first. */
  versions?: { version: string; freshness?: string; resources?: DiscoveredResource[] }[];
}

/** An API server without aggregated discovery has to be asked about each group. */
function readEachGroup(api: KubeApi, { groups }: V1APIGroupList, signal: AbortSignal): Promise<DiscoveredGroup[]> {
  const reads = groups
    .filter(({ name }) => isCustomKind({ group: name, kind: '' }))
    .flatMap(({ name, versions }) =>
      versions.map(async ({ version }): Promise<DiscoveredGroup> => {
        // A group whose own server is down must not hide the others.
        const list = await api.get<V1APIResourceList>(`/apis/${name}/${version}`, { signal }).catch(() => undefined);
        const resources = list?.resources
          .filter((one) => !one.name.includes('/'))
          .map((one) => ({
            verbs: one.verbs,
            shortNames: one.shortNames,
            resource: one.name,
            responseKind: one,
            scope: one.namespaced ? 'Namespaced' : 'Cluster',
          }));
        return { metadata: { name }, versions: [{ version, resources }] };
      }),
    );
  return Promise.all(reads);
}

/** The kinds that can be listed in the groups that operators have added, each in its preferred version. */
export async function discoverCustomResourceKinds(api: KubeApi, signal: AbortSignal): Promise<CustomResourceKind[]> {
  const reply = await api
    .get<V1APIGroupList | { items?: DiscoveredGroup[] }>('/apis', { signal, accept: ACCEPT })
    .catch((error: unknown) => {
      if (error instanceof KubeApiError && error.status === 404) return { items: [] };
      throw error;
    });
  const groups = 'groups' in reply ? await readEachGroup(api, reply, signal) : (reply.items ?? []);
  const kinds = new Map<string, CustomResourceKind>();
  for (const { metadata, versions = [] } of groups) {
    const group = metadata.name ?? '';
    if (!isCustomKind({ group, kind: '' })) continue;
    for (const { version, resources = [] } of versions.filter(({ freshness }) => freshness !== 'Stale')) {
      for (const { resource: plural, responseKind, scope, verbs, shortNames } of resources) {
        const key = `${plural}.${group}`;
        if (!responseKind || !verbs?.includes('list') || kinds.has(key)) continue;
        const clusterWide = scope === 'Cluster';
        kinds.set(key, { group, version, kind: responseKind.kind, plural, shortNames, clusterWide });
      }
    }
  }
  return [...kinds.values()];
}
