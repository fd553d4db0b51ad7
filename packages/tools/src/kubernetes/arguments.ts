import {
  API_NAMES_BY_KIND,
  type ClusterObject,
  type ClusterSource,
  getCrdName,
  isNameOfCustomKind,
  isValidNamespaceName,
  isValidObjectName,
  type Kind,
  type ObjectsByKind,
  parseKind,
} from '@dod/cluster';
import * as z from 'zod';

const MOST_KINDS_NAMED = 15;

export const kindArgSchema = z
  .string()
  .max(253)
  .refine((word) => !/^secrets?(?:$|[\s./,])/i.test(word), 'Secrets are never read')
  .describe('Such as Pod, Deployment, Service, Node, PVC, or a custom kind');

export const objectNameArgSchema = z.string().refine(isValidObjectName, 'not the name of a Kubernetes object');
export const namespaceArgSchema = z.string().refine(isValidNamespaceName, 'not the name of a namespace').optional();

export async function listObjects<K extends Kind>(
  source: ClusterSource,
  kind: K,
  namespace: string | undefined,
): Promise<ObjectsByKind[K][]> {
  const objects = await source.list(kind, API_NAMES_BY_KIND[kind].clusterWide ? undefined : namespace);
  if (!objects) throw new Error(`this source of the cluster does not show ${API_NAMES_BY_KIND[kind].plural}`);
  return objects;
}

/** A built-in kind or an operator's, read in the same way. */
export interface ListableKind {
  kind: string;
  plural: string;
  clusterWide: boolean;
  list(this: void, namespace: string | undefined): Promise<{ objects: ClusterObject[]; isComplete: boolean }>;
}

export async function resolveKind(source: ClusterSource, word: string): Promise<ListableKind> {
  const builtIn = parseKind(word);
  if (builtIn) {
    const { plural, clusterWide = false } = API_NAMES_BY_KIND[builtIn];
    const list: ListableKind['list'] = async (namespace) => ({
      objects: await listObjects(source, builtIn, namespace),
      isComplete: true,
    });
    return { kind: builtIn, plural, clusterWide, list };
  }
  const { custom } = source;
  const kinds = (await custom?.kinds()) ?? [];
  const matching = kinds.filter((one) => isNameOfCustomKind(word, one));
  const [found] = matching;
  if (matching.length > 1)
    throw new Error(`several groups have that kind: give ${matching.map(getCrdName).join(' or ')}`);
  if (!custom || !found) {
    const names = [...Object.keys(API_NAMES_BY_KIND), ...kinds.slice(0, MOST_KINDS_NAMED).map(({ kind }) => kind)];
    throw new Error(`kind: expected one of ${names.join(', ')}`);
  }
  return {
    ...found,
    async list(namespace) {
      const { resources, isComplete } = await custom.list(found, namespace);
      return { objects: resources, isComplete };
    },
  };
}

export function pickNamedObject<T extends ClusterObject>(
  objects: T[],
  kind: string,
  namespace: string | undefined,
  name: string,
): T {
  const [found, ...namesakes] = objects.filter((one) => one.name === name);
  if (namesakes.length > 0) throw new Error('several namespaces have one of that name: give the namespace');
  if (found) return found;
  const near = objects.filter((one) => one.name.startsWith(name)).slice(0, 5);
  const hint = near.length > 0 ? `. There is ${near.map((one) => one.name).join(', ')}` : '';
  throw new Error(`no ${kind} ${name}${namespace ? ` in ${namespace}` : ''}${hint}`);
}
