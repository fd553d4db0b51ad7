import {
  API_NAMES_BY_KIND,
  type ClusterSource,
  isValidNamespaceName,
  isValidObjectName,
  type Kind,
  type ObjectsByKind,
  parseKind,
} from '@dod/cluster';
import * as z from 'zod';

export const kindArgSchema = z
  .string()
  .transform((word, context) => {
    const known = parseKind(word);
    if (known) return known;
    context.addIssue(
      /^secrets?\b/i.test(word)
        ? 'Secrets are never read'
        : `expected one of ${Object.keys(API_NAMES_BY_KIND).join(', ')}`,
    );
    return z.NEVER;
  })
  .describe('Such as Pod, Deployment, Service, Node, PVC');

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

export async function findObject<K extends Kind>(
  source: ClusterSource,
  kind: K,
  namespace: string | undefined,
  name: string,
): Promise<ObjectsByKind[K]> {
  const objects = await listObjects(source, kind, namespace);
  const [found, ...namesakes] = objects.filter((one) => one.name === name);
  if (namesakes.length > 0) throw new Error('several namespaces have one of that name: give the namespace');
  if (found) return found;
  const near = objects.filter((one) => one.name.startsWith(name)).slice(0, 5);
  const hint = near.length > 0 ? `. There is ${near.map((one) => one.name).join(', ')}` : '';
  throw new Error(`no ${kind} ${name}${namespace ? ` in ${namespace}` : ''}${hint}`);
}
