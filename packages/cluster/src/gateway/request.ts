import { type CustomResourceKind, getCrdName } from '../model/custom-resource.ts';
import { API_NAMES_BY_KIND, type Kind } from '../model/kinds.ts';

/** The only requests that we send. The gateway itself would also allow writes and reading Secrets. */
export interface KubectlGatewayRequest {
  verb: 'get' | 'describe' | 'logs';
  /** One `get` may ask for several custom kinds. */
  kind: Kind | 'Event' | 'CustomResourceDefinition' | CustomResourceKind[];
  /** Undefined for the whole cluster. */
  namespace: string | undefined;
  name?: string;
  output?: 'wide' | 'json' | 'name' | `custom-columns=${string}`;
  fieldSelector?: string | undefined;
  container?: string | undefined;
  previous?: boolean;
  since?: string | undefined;
  tailLines?: number;
}

function getApiNames({ kind }: KubectlGatewayRequest): { plural: string; clusterWide?: boolean } {
  if (Array.isArray(kind))
    return { plural: kind.map(getCrdName).join(), clusterWide: kind.every((one) => one.clusterWide) };
  if (kind === 'CustomResourceDefinition') return { plural: 'customresourcedefinitions', clusterWide: true };
  return kind === 'Event' ? { plural: 'events' } : API_NAMES_BY_KIND[kind];
}

const getResourceName = (request: KubectlGatewayRequest): string => getApiNames(request).plural;

const spansNamespaces = (request: KubectlGatewayRequest): boolean =>
  !request.namespace && !getApiNames(request).clusterWide;

export function toGatewayRequestBody(request: KubectlGatewayRequest): object {
  const { verb, namespace, name, output, fieldSelector, container, previous, since, tailLines } = request;
  const options = { fieldSelector, container, previous, since, tailLines, allNamespaces: spansNamespaces(request) };
  return { mode: 'structured', verb, resource: getResourceName(request), namespace, name, output, options };
}

/** The same request as kubectl's arguments, which is how a recording names it. */
export function toKubectlCommandLine(request: KubectlGatewayRequest): string {
  const { verb, namespace, name, output, fieldSelector } = request;
  const scope = namespace ? `-n ${namespace}` : spansNamespaces(request) && '-A';
  return [
    verb,
    getResourceName(request),
    name,
    scope,
    output && `-o ${output}`,
    fieldSelector && `--field-selector ${fieldSelector}`,
  ]
    .filter(Boolean)
    .join(' ');
}
