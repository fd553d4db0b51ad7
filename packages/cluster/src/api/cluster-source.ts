import type { Redact } from '@dod/observations';
import { errorMessage, LANGUAGES, Outage, Refusal, SECOND_MS } from '@dod/runtime';
import {
  buildNodeFieldSelector,
  type ClusterReadListener,
  type ClusterSource,
  KUBECTL_COMMAND_BUILDERS,
  RECENT_LOG_SECONDS,
} from '../cluster-source.ts';
import { dropRepeatedTimestamps, toContainerLog } from '../container-log.ts';
import { type CustomResourceKind, isCustomKind } from '../model/custom-resource.ts';
import { API_NAMES_BY_KIND, isValidNamespaceName, type Kind, type ObjectsByKind } from '../model/kinds.ts';
import { toObjectKey } from '../model/object.ts';
import { type KubeApi, KubeApiError } from './client.ts';
import { createReadCoalescer } from './coalesce-reads.ts';
import { pickCustomResourceFields, type RawCustomResource, toCustomResource } from './convert/custom-resource.ts';
import { toRedactedEvents, toUnredactedClusterEvent } from './convert/events.ts';
import { API_OBJECT_CONVERTERS_BY_KIND, type ApiObjectConverter } from './convert/index.ts';
import { discoverCustomResourceKinds } from './custom-kind-discovery.ts';

const LOG_LIMITS = {
  short: { sinceSeconds: RECENT_LOG_SECONDS, tailLines: 60, limitBytes: 2 ** 20 },
  usual: { sinceSeconds: RECENT_LOG_SECONDS, tailLines: 300, limitBytes: 2 ** 20 },
  long: { sinceSeconds: 3600, tailLines: 2000, limitBytes: 2 ** 22 },
};
/** Operators are seldom installed, and every investigation asks which there are. */
const DISCOVERY_LIFETIME_MS = 5 * SECOND_MS;

interface ListReadOptions {
  fieldSelector?: string | undefined;
  /** Picks what a recording keeps of each object. */
  reduce?: (raw: never) => object;
  skipsManagedFields?: boolean;
}

function buildCollectionPath(api: string, plural: string, namespace: string | undefined): string {
  if (namespace !== undefined && !isValidNamespaceName(namespace))
    throw new Error('that is not the name of a namespace');
  return `/${api === 'v1' ? 'api' : 'apis'}/${api}${namespace ? `/namespaces/${namespace}` : ''}/${plural}`;
}

/** Reads a cluster through its API server. Concurrent investigations share one source. `signal` aborts every read. */
export function createApiClusterSource(
  api: KubeApi,
  redact: Redact,
  signal: AbortSignal,
  onRead?: ClusterReadListener,
): ClusterSource {
  const share = createReadCoalescer();

  /** Errors appear in the report, and may quote a proxy's page or the output of a credential plugin. */
  function redacted(error: unknown): unknown {
    if (error instanceof KubeApiError || error instanceof Outage || error instanceof Refusal)
      error.message = redact(error.message);
    if (error instanceof Refusal) for (const language of LANGUAGES) error.text[language] = redact(error.text[language]);
    return error;
  }

  /** Each page is converted as it arrives, as the JSON of a large cluster is many times the size of its model. */
  async function read<T>(
    command: string,
    path: string,
    convert: ApiObjectConverter<T>,
    { fieldSelector, reduce, skipsManagedFields = false }: ListReadOptions = {},
  ): Promise<T[]> {
    const converted: T[][] = [];
    const recordedPages: object[][] = [];
    let previous: { raw: never; converted: T } | undefined;
    try {
      for await (const page of api.pages<never>(path, { signal, query: { fieldSelector }, skipsManagedFields })) {
        converted.push(
          page.map((raw) => {
            previous = { raw, converted: convert(raw, redact, previous) };
            return previous.converted;
          }),
        );
        if (onRead) recordedPages.push(reduce ? page.map(reduce) : page);
      }
    } catch (error) {
      onRead?.(command, `error: ${errorMessage(error)}`);
      throw redacted(error);
    }
    onRead?.(`${command}${fieldSelector ? ` --field-selector ${fieldSelector}` : ''} -o json`, {
      items: recordedPages.flat(),
    });
    return converted.flat();
  }

  let discovery: { kinds: Promise<CustomResourceKind[]>; until: number } | undefined;

  function discover(): Promise<CustomResourceKind[]> {
    if (discovery && performance.now() < discovery.until) return discovery.kinds;
    const kinds = discoverCustomResourceKinds(api, signal).then(
      (found) => {
        onRead?.(KUBECTL_COMMAND_BUILDERS.discovery, { kinds: found.filter(isCustomKind) });
        return found;
      },
      (error: unknown) => {
        discovery = undefined;
        onRead?.(KUBECTL_COMMAND_BUILDERS.discovery, `error: ${errorMessage(error)}`);
        throw redacted(error);
      },
    );
    discovery = { kinds, until: performance.now() + DISCOVERY_LIFETIME_MS };
    return kinds;
  }

  return {
    custom: {
      kinds: async () => (await discover()).filter(isCustomKind),
      async list(kind, namespace) {
        const scope = kind.clusterWide ? undefined : namespace;
        const path = buildCollectionPath(`${kind.group}/${kind.version}`, kind.plural, scope);
        const resources = await share(path, () =>
          read(
            KUBECTL_COMMAND_BUILDERS.listCustom(kind, namespace),
            path,
            (raw: RawCustomResource) => toCustomResource(kind, raw, redact),
            { reduce: (raw: RawCustomResource) => pickCustomResourceFields(raw, redact) },
          ),
        );
        return { resources, isComplete: true };
      },
    },

    async list<K extends Kind>(kind: K, namespace: string | undefined, node?: string) {
      const names = API_NAMES_BY_KIND[kind];
      // Without its operator, the API answers 403 as readily as 404.
      const isThisKind = (one: CustomResourceKind): boolean =>
        one.kind === kind && names.api.startsWith(`${one.group}/`);
      if (names.addOn && !(await discover()).some(isThisKind)) return [];
      const path = buildCollectionPath(names.api, names.plural, names.clusterWide ? undefined : namespace);
      const convert: ApiObjectConverter<ObjectsByKind[K]> = API_OBJECT_CONVERTERS_BY_KIND[kind];
      const selector = buildNodeFieldSelector(kind, node);
      return share(`${path}?${selector}`, () =>
        read(KUBECTL_COMMAND_BUILDERS.list(kind, namespace), path, convert, {
          fieldSelector: selector,
          skipsManagedFields: kind === 'Pod',
        }),
      );
    },

    async events(namespace, about) {
      const path = buildCollectionPath('v1', 'events', namespace);
      const fieldSelector = namespace ? undefined : 'involvedObject.kind=Node';
      const all = await share(path, () =>
        read(KUBECTL_COMMAND_BUILDERS.events(namespace), path, toUnredactedClusterEvent, {
          fieldSelector,
          skipsManagedFields: true,
        }),
      );
      const keys = new Set(about.map(toObjectKey));
      return toRedactedEvents(
        all.filter((event) => keys.has(toObjectKey(event.about))),
        redact,
      );
    },

    async log(request) {
      const { pod, container, previous, lately, extent = 'usual' } = request;
      const path = `${buildCollectionPath('v1', 'pods', pod.namespace)}/${pod.name}/log`;
      const { sinceSeconds, ...limits } = LOG_LIMITS[extent];
      const query = { container, previous, ...limits, ...(lately && { sinceSeconds, timestamps: true }) };
      try {
        return await share(path + JSON.stringify(query), async () => {
          const text = dropRepeatedTimestamps(await api.text(path, { signal, query }));
          onRead?.(KUBECTL_COMMAND_BUILDERS.log(request), text);
          return toContainerLog(request, text, redact);
        });
      } catch (error) {
        // The container has no such previous run, or the pod was just deleted.
        const isGone = error instanceof KubeApiError && (error.status === 400 || error.status === 404);
        onRead?.(
          KUBECTL_COMMAND_BUILDERS.log(request),
          `Error from server${isGone ? ' (NotFound)' : ''}: ${errorMessage(error)}`,
        );
        if (isGone) return null;
        throw redacted(error);
      }
    },
  };
}
