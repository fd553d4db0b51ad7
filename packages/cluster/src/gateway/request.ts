import { API_NAMES_BY_KIND, type Kind } from '../model/kinds.ts';

/** The only requests that we send. The gateway itself would also allow writes and reading Secrets. */
export interface KubectlGatewayRequest {
  verb: 'get' | 'describe' | 'logs';
  kind: Kind | 'Event';
  /** Undefined for the whole cluster. */
  namespace: string | undefined;
  name?: string;
  output?: 'wide' | 'json' | `custom-columns=${string}`;
  fieldSelector?: string | undefined;
  container?: string | undefined;
  previous?: boolean;
  since?: string | undefined;
  tailLines?: number;
}

const getResourceName = ({ kind }: KubectlGatewayRequest): string =>
  kind === 'Event' ? 'events' : API_NAMES_BY_KIND[kind].plural;

const spansNamespaces = ({ kind, namespace }: KubectlGatewayRequest): boolean =>
  !namespace && (kind === 'Event' || !API_NAMES_BY_KIND[kind].clusterWide);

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
