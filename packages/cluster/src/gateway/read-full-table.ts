import { parseKubectlTable } from '../kubectl-output/table.ts';
import { splitOnce } from '../kubectl-output/value-parsers.ts';
import type { KubectlGateway } from './client.ts';
import type { KubectlGatewayRequest } from './request.ts';

const MAX_PAGES = 40;

function listRowNames(table: string): string[] {
  return parseKubectlTable(table.split('\n')).map(({ NAME = '' }) => splitOnce(NAME, ' ')[0]);
}

/** `kubectl get` has no paging, so each page asks for the objects that are not among those already seen. */
async function readPages(gateway: KubectlGateway, request: KubectlGatewayRequest): Promise<string> {
  const pages: string[] = [];
  const terms = request.fieldSelector ? [request.fieldSelector] : [];
  while (pages.length < MAX_PAGES) {
    const { text, isTruncated } = await gateway({ ...request, fieldSelector: terms.join(',') || undefined });
    pages.push(text);
    if (!isTruncated) return pages.join('\n');
    const names = listRowNames(text);
    if (names.length === 0) break;
    terms.push(...names.map((name) => `metadata.name!=${name}`));
  }
  throw new Error('there are more of them than the kubectl gateway can list');
}

function withNamespace(table: string, namespace: string): string {
  const width = Math.max(namespace.length, 'NAMESPACE'.length) + 3;
  return table.replace(/^(?=(NAME\s)|\S)/gm, (_, heading) => (heading ? 'NAMESPACE' : namespace).padEnd(width));
}

/** Reads every row of a table, with as many requests as the gateway's output limit requires. */
export async function readFullKubectlTable(
  gateway: KubectlGateway,
  request: KubectlGatewayRequest,
  isNamespaced: boolean,
): Promise<string> {
  if (request.namespace || !isNamespaced) return readPages(gateway, request);
  const { text, isTruncated } = await gateway(request);
  if (!isTruncated) return text;
  // A name is unique only within its namespace.
  const namespaces = await readPages(gateway, { verb: 'get', kind: 'Namespace', namespace: undefined });
  const tables = listRowNames(namespaces)
    .filter((name) => name !== 'NAME')
    .map(async (namespace) => {
      const table = await readPages(gateway, { ...request, namespace });
      return table.startsWith('NAMESPACE') ? table : withNamespace(table, namespace);
    });
  return (await Promise.all(tables)).join('\n');
}
