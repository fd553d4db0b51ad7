// The custom resources of a recording, from JSON, YAML or `describe` text.
import { errorMessage } from '@dod/runtime';
import * as z from 'zod';
import { KubeApiError } from '../api/client.ts';
import { type RawCustomResource, toCustomResource } from '../api/convert/custom-resource.ts';
import { type CustomResourceSource, KUBECTL_COMMAND_BUILDERS } from '../cluster-source.ts';
import { parseDescribedCustomResource } from '../kubectl-output/describe/custom-resource.ts';
import { splitDescribeOutput } from '../kubectl-output/describe/index.ts';
import { isJsonOrYaml, parseJsonOrYamlObjects } from '../kubectl-output/json-or-yaml.ts';
import { removeKubectlNotices, throwIfKubectlError } from '../kubectl-output/parse.ts';
import type { KubectlOutputContext } from '../kubectl-output/value-parsers.ts';
import {
  type CustomResource,
  type CustomResourceKind,
  isCustomKind,
  isNameOfCustomKind,
} from '../model/custom-resource.ts';
import { isValidObjectName } from '../model/kinds.ts';
import { toObjectKey } from '../model/object.ts';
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
  found?: { kind: CustomResourceKind; resource: CustomResource }[];
  failure?: string;
}

function inferKind({ apiVersion = '', kind = '', metadata }: RawCustomResource): CustomResourceKind {
  const [group = '', version = ''] = apiVersion.split('/');
  const plural = `${kind
    .toLowerCase()
    .replace(/s$/, 'se')
    .replace(/(?<![aeo])y$/, 'ie')}s`;
  return { group, version, kind, plural, clusterWide: !metadata?.namespace };
}

function readOutput(entry: RecordedCommand, context: KubectlOutputContext): CustomOutput {
  const text = removeKubectlNotices(entry.text);
  if (text === '' || /^[^\n]*\(NotFound\)/.test(text)) return { entry, found: [] };
  try {
    throwIfKubectlError(text, context);
  } catch (error) {
    return { entry, failure: errorMessage(error) };
  }
  const isDescription = entry.command.verb === 'describe';
  if (!isDescription && !isJsonOrYaml(entry.command, text)) return { entry };
  try {
    const raws = isDescription
      ? splitDescribeOutput(text).map(parseDescribedCustomResource)
      : parseJsonOrYamlObjects<RawCustomResource>(text);
    const found = raws.flatMap((raw) => {
      const kind = inferKind(raw);
      if (!isCustomKind(kind) || !isValidObjectName(raw.metadata?.name ?? '')) return [];
      return { kind, resource: toCustomResource(kind, raw, context.redact) };
    });
    return { entry, found };
  } catch {
    return { entry, failure: 'it is not the whole JSON or YAML of Kubernetes objects' };
  }
}

function readDiscovery(text: string | undefined, context: KubectlOutputContext): CustomResourceKind[] {
  if (text === undefined) return [];
  throwIfKubectlError(text, context);
  return text.startsWith('{') ? (discoveredKinds.safeParse(JSON.parse(text)).data?.kinds ?? []) : [];
}

export function replayCustomResources(
  outputs: Record<string, string>,
  entries: RecordedCommand[],
  context: KubectlOutputContext,
): CustomResourceSource {
  let parsed: CustomOutput[] | undefined;
  const readAll = (): CustomOutput[] =>
    (parsed ??= entries.filter(({ command }) => command.otherKinds.length > 0).map((one) => readOutput(one, context)));
  const toKey = ({ group, kind }: CustomResourceKind): string => `${kind}.${group}`;

  return {
    async kinds() {
      const seen = readAll().flatMap(({ found = [] }) => found.map(({ kind }) => kind));
      const discovered = readDiscovery(outputs[KUBECTL_COMMAND_BUILDERS.discovery], context);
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
          command.otherKinds.some((word) => isNameOfCustomKind(word, kind)),
      );
      const isComplete = listings.some(({ found }) => found);
      const failure = listings.find((one) => one.failure)?.failure;
      if (failure && !isComplete)
        throw /forbidden/i.test(failure) ? new KubeApiError(403, failure) : new Error(failure);
      return { resources: [...new Map(resources).values()], isComplete };
    },
  };
}
