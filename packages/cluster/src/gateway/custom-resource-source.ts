// Custom resources through a kubectl gateway. It removes `status` from JSON, so they are read with `describe`.
import type { Redact } from '@dod/observations';
import { createBatcher, errorMessage, groupBy } from '@dod/runtime';
import { KubeApiError } from '../api/client.ts';
import { pickCustomResourceFields, type RawCustomResource, toCustomResource } from '../api/convert/custom-resource.ts';
import { type ClusterReadListener, type CustomResourceSource, KUBECTL_COMMAND_BUILDERS } from '../cluster-source.ts';
import { parseDescribedCustomResource } from '../kubectl-output/describe/custom-resource.ts';
import { splitDescribeOutput } from '../kubectl-output/describe/index.ts';
import { type CustomResourceKind, isCustomKind } from '../model/custom-resource.ts';
import { KubectlError, type KubectlGateway } from './client.ts';
import { readFullKubectlTable } from './read-full-table.ts';

/** The gateway does not allow `api-resources`, so the kinds are read from their definitions. */
const DEFINITION_COLUMNS =
  'custom-columns=NAME:.metadata.name,KIND:.spec.names.kind,SCOPE:.spec.scope,VERSIONS:.status.storedVersions[*],SHORT:.spec.names.shortNames[*]';
const NAME_COLUMNS = 'custom-columns=NAME:.metadata.name,NAMESPACE:.metadata.namespace';
const NONE = '<none>';
const MAX_DESCRIBED = 20;

interface Listing {
  kind: CustomResourceKind;
  namespace: string | undefined;
}

const splitRows = (table: string): string[][] =>
  table
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([first]) => first && first !== 'NAME');

async function discoverKinds(gateway: KubectlGateway): Promise<CustomResourceKind[]> {
  const request = {
    verb: 'get',
    kind: 'CustomResourceDefinition',
    namespace: undefined,
    output: DEFINITION_COLUMNS,
  } as const;
  const rows = splitRows(await readFullKubectlTable(gateway, request, false));
  return rows
    .map(([name = '', kind = '', scope, versions = '', short = NONE]) => {
      const [plural = '', ...group] = name.split('.');
      const shortNames = short === NONE ? [] : short.split(',');
      const version = versions.split(',').at(-1) ?? '';
      return { group: group.join('.'), version, kind, plural, shortNames, clusterWide: scope === 'Cluster' };
    })
    .filter(isCustomKind);
}

/** Most kinds have no object in a namespace, and one request shows which. False where that is not known. */
async function findEmptyListings(gateway: KubectlGateway, listings: Listing[]): Promise<boolean[]> {
  const empty = new Set<Listing>();
  const reads = [...groupBy(listings, ({ namespace = '' }) => namespace).values()].map(async (alike) => {
    if (alike.length === 1) return;
    const request = {
      verb: 'get',
      kind: alike.map(({ kind }) => kind),
      namespace: alike[0]?.namespace,
      output: 'name',
    } as const;
    // One forbidden kind fails the whole request. Each is then asked for by itself.
    const output = await gateway(request).catch(() => undefined);
    if (!output || output.isTruncated) return;
    const present = new Set(output.text.split('\n').map((line) => line.split('/')[0]));
    for (const one of alike) if (!present.has(`${one.kind.kind.toLowerCase()}.${one.kind.group}`)) empty.add(one);
  });
  await Promise.all(reads);
  return listings.map((one) => empty.has(one));
}

const parseDescriptions = (text: string): RawCustomResource[] =>
  splitDescribeOutput(text)
    .map(parseDescribedCustomResource)
    .filter(({ metadata }) => metadata?.name);

/** An object whose own description is cut is left out, as it may have lost its status. */
async function describeAll(
  gateway: KubectlGateway,
  { kind, namespace }: Listing,
): Promise<{ raws: RawCustomResource[]; isComplete: boolean }> {
  const all = await gateway({ verb: 'describe', kind: [kind], namespace });
  if (!all.isTruncated) return { raws: parseDescriptions(all.text), isComplete: true };
  const names = await gateway({ verb: 'get', kind: [kind], namespace, output: NAME_COLUMNS });
  const rows = splitRows(names.text);
  const outputs = await Promise.all(
    rows
      .slice(0, MAX_DESCRIBED)
      .map(([name, place]) =>
        gateway({ verb: 'describe', kind: [kind], namespace: place === NONE ? undefined : place, name }),
      ),
  );
  const raws = outputs.flatMap(({ text, isTruncated }) => (isTruncated ? [] : parseDescriptions(text)));
  return { raws, isComplete: !names.isTruncated && raws.length === rows.length };
}

/** `onIncomplete` is told the command of each list that could not be read whole. */
export function createGatewayCustomResourceSource(
  gateway: KubectlGateway,
  redact: Redact,
  onRead: ClusterReadListener | undefined,
  onIncomplete: (command: string) => void,
): CustomResourceSource {
  const isEmpty = createBatcher((listings: Listing[]) => findEmptyListings(gateway, listings));
  let discovery: Promise<CustomResourceKind[]> | undefined;

  function rethrow(command: string, error: unknown): never {
    onRead?.(command, `error: ${errorMessage(error)}`);
    const message = redact(errorMessage(error));
    const isForbidden = error instanceof KubectlError && message.includes('(Forbidden)');
    throw isForbidden ? new KubeApiError(403, message) : new Error(message, { cause: error });
  }

  async function discover(): Promise<CustomResourceKind[]> {
    const command = KUBECTL_COMMAND_BUILDERS.discovery;
    const kinds = await discoverKinds(gateway).catch((error: unknown) => rethrow(command, error));
    onRead?.(command, { kinds });
    return kinds;
  }

  return {
    kinds: () => (discovery ??= discover()),

    async list(kind, namespace) {
      const command = KUBECTL_COMMAND_BUILDERS.listCustom(kind, namespace);
      const listing = { kind, namespace: kind.clusterWide ? undefined : namespace };
      const { raws, isComplete } = (await isEmpty(listing))
        ? { raws: [], isComplete: true }
        : await describeAll(gateway, listing).catch((error: unknown) => rethrow(command, error));
      const items = raws.map((raw) => pickCustomResourceFields(raw, redact));
      // A recording takes a narrowed list as incomplete.
      onRead?.(`${command}${isComplete ? '' : ' --field-selector metadata.name!='} -o json`, { items });
      if (!isComplete) onIncomplete(command);
      return { resources: raws.map((raw) => toCustomResource(kind, raw, redact)), isComplete };
    },
  };
}
