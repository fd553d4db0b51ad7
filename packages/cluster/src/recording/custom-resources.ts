// The custom resources of a recording, from JSON, YAML or `describe` text.
import { errorMessage } from '@dod/runtime';
import * as z from 'zod';
import { KubeError } from '../api/client.ts';
import { type RawCustomResource, toCustomResource } from '../api/convert/custom-resource.ts';
import { parseDescribedCustomResource } from '../kubectl-output/describe/custom-resource.ts';
import { splitDescriptions } from '../kubectl-output/describe/index.ts';
import { isJsonOrYaml, parseDocuments } from '../kubectl-output/documents.ts';
import { removeKubectlNotices, throwIfError } from '../kubectl-output/parse.ts';
import type { ParseContext } from '../kubectl-output/values.ts';
import { type CustomKind, type CustomResource, isCustomKind, isNameOfKind } from '../model/custom-resource.ts';
import { isObjectName } from '../model/kinds.ts';
import { toObjectKey } from '../model/object.ts';
import { type CustomResourceSource, KUBECTL_COMMANDS } from '../source.ts';
import type { RecordedCommand } from './recorded-commands.ts';

const discoveredKinds = z.object({
  kinds: z.array(
    z.object({
      group: z.string(),
      version: z.string(),
      kind: z.string(),
      plural: z.string(),
      shortNames: z.array(z.string()).optional(),
      clusterWide: z.boolean(),
    }),
  ),
});

interface CustomOutput {
  entry: RecordedCommand;
  /** Undefined for a table, which shows neither the group nor the conditions, and for an output with a `failure`. */
  found?: { kind: CustomKind; resource: CustomResource }[];
  failure?: string;
}

function inferKind({ apiVersion = '', kind = '', metadata }: RawCustomResource): CustomKind {
  const [group = '', version = ''] = apiVersion.split('/');
  const plural = `${kind
    .toLowerCase()
    .replace(/s$/, 'se')
    .replace(/(?<![aeo])y$/, 'ie')}s`;
  return { group, version, kind, plural, clusterWide: !metadata?.namespace };
}

function readOutput(entry: RecordedCommand, context: ParseContext): CustomOutput {
  const text = removeKubectlNotices(entry.text);
  if (text === '' || /^[^\n]*\(NotFound\)/.test(text)) return { entry, found: [] };
  try {
    throwIfError(text, context);
  } catch (error) {
    return { entry, failure: errorMessage(error) };
  }
  const isDescription = entry.command.verb === 'describe';
  if (!isDescription && !isJsonOrYaml(entry.command, text)) return { entry };
  try {
    const raws = isDescription
      ? splitDescriptions(text).map(parseDescribedCustomResource)
      : parseDocuments<RawCustomResource>(text);
    const found = raws.flatMap((raw) => {
      const kind = inferKind(raw);
      if (!isCustomKind(kind) || !isObjectName(raw.metadata?.name ?? '')) return [];
      return { kind, resource: toCustomResource(kind, raw, context.redact) };
    });
    return { entry, found };
  } catch {
    return { entry, failure: 'it is not the whole JSON or YAML of Kubernetes objects' };
  }
}

function readDiscovery(text: string | undefined, context: ParseContext): CustomKind[] {
  if (text === undefined) return [];
  throwIfError(text, context);
  return text.startsWith('{') ? (discoveredKinds.safeParse(JSON.parse(text)).data?.kinds ?? []) : [];
}

export function replayCustomResources(
  outputs: Record<string, string>,
  entries: RecordedCommand[],
  context: ParseContext,
): CustomResourceSource {
  let parsed: CustomOutput[] | undefined;
  const readAll = (): CustomOutput[] =>
    (parsed ??= entries.filter(({ command }) => command.otherKinds.length > 0).map((one) => readOutput(one, context)));
  const toKey = ({ group, kind }: CustomKind): string => `${kind}.${group}`;

  return {
    async kinds() {
      const seen = readAll().flatMap(({ found = [] }) => found.map(({ kind }) => kind));
      const discovered = readDiscovery(outputs[KUBECTL_COMMANDS.discovery], context);
      return [...new Map([...seen, ...discovered].map((kind) => [toKey(kind), kind])).values()];
    },

    async list(kind, namespace) {
      const isInScope = (other: string | undefined): boolean => kind.clusterWide || !namespace || other === namespace;
      const resources = readAll()
        .flatMap(({ found = [] }) => found)
        .filter((one) => toKey(one.kind) === toKey(kind) && isInScope(one.resource.namespace))
        .map(({ resource }) => [toObjectKey(resource), resource] as const);
      const listings = readAll().filter(
        ({ entry: { command } }) =>
          !command.isNarrowed &&
          (command.allNamespaces || isInScope(command.namespace)) &&
          command.otherKinds.some((word) => isNameOfKind(word, kind)),
      );
      const isComplete = listings.some(({ found }) => found);
      const failure = listings.find((one) => one.failure)?.failure;
      if (failure && !isComplete) throw /forbidden/i.test(failure) ? new KubeError(403, failure) : new Error(failure);
      return { resources: [...new Map(resources).values()], isComplete };
    },
  };
}
