import { writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { API_NAMES_BY_KIND, type Kind, KUBECTL_COMMAND_BUILDERS, type KubeApi } from '@dod/cluster';
import type { FaultCase } from './index.ts';

/** These fields are large, or describe the machine that ran the lab. */
const OMITTED_FIELDS = new Set([
  'fieldsV1',
  'kubectl.kubernetes.io/last-applied-configuration',
  'nodeInfo',
  'images',
  'ca.crt',
]);

/**
 * Saves all of a namespace, rather than what one investigation read, so that the recording also serves later
 * analyzers.
 */
export async function recordNamespace(
  api: KubeApi,
  { namespace, alerts, nodes }: FaultCase,
  file: string,
): Promise<void> {
  const kubectl: Record<string, string> = {};
  async function save(command: string, kind: string, apiVersion: string, path: string) {
    const prefix = apiVersion === 'v1' ? 'api' : 'apis';
    const items = (await api.list<any>(`/${prefix}/${apiVersion}/${path}`)).map((item) => ({
      apiVersion,
      kind,
      ...item,
    }));
    kubectl[`${command} -o json`] = JSON.stringify({ apiVersion: 'v1', kind: 'List', items }, (key, value) =>
      OMITTED_FIELDS.has(key) ? undefined : value,
    );
    return items;
  }
  const saveKind = (kind: Kind, where = namespace) => {
    const { api: version, plural, clusterWide } = API_NAMES_BY_KIND[kind];
    return save(
      KUBECTL_COMMAND_BUILDERS.list(kind, where),
      kind,
      version,
      clusterWide ? plural : `namespaces/${where}/${plural}`,
    );
  };

  const pods = await saveKind('Pod');
  for (const pod of pods) {
    const ref = { kind: 'Pod', namespace, name: pod.metadata.name };
    for (const { name: container } of [...(pod.spec.initContainers ?? []), ...pod.spec.containers]) {
      for (const previous of [false, true]) {
        const path = `/api/v1/namespaces/${namespace}/pods/${ref.name}/log`;
        kubectl[KUBECTL_COMMAND_BUILDERS.log({ pod: ref, container, previous })] = await api
          .text(path, { query: { container, previous, tailLines: 300 } })
          .catch(
            (error) => `Error from server (${error.status === 400 ? 'BadRequest' : 'InternalError'}): ${error.message}`,
          );
      }
    }
  }
  const named = new Set(JSON.stringify(pods).match(/(?<=\.)[a-z-]+(?=\.svc\b)/g));
  // The lab has no operators, so it answers 404 for their kinds.
  const kinds = (Object.keys(API_NAMES_BY_KIND) as Kind[]).filter((kind) => !API_NAMES_BY_KIND[kind].addOn);
  await Promise.all([
    save(KUBECTL_COMMAND_BUILDERS.events(namespace), 'Event', 'v1', `namespaces/${namespace}/events`),
    ...kinds.filter((kind) => kind !== 'Pod').map((kind) => saveKind(kind)),
    ...[...named].flatMap((other) => kinds.map((kind) => saveKind(kind, other))),
  ]);
  const recording = { capturedAt: new Date(), scope: { namespace }, kubectl, alerts, nodes };
  await writeFile(file, gzipSync(JSON.stringify(recording).replaceAll('{ns}', namespace), { level: 9 }));
}
