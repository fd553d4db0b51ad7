// Loki or Elasticsearch as an investigation reads them: the lines of one workload, with their times.
import {
  type ClusterConfig,
  type Config,
  type ElasticsearchConfig,
  findClusterBackend,
  type LokiConfig,
} from '@dod/config';
import type { Redact } from '@dod/observations';
import { errorMessage } from '@dod/runtime';
import { MAX_LOG_QUERY_LINES } from '../summaries/log.ts';
import { queryElasticsearchDocuments, readDocumentField } from './elasticsearch.ts';
import { queryLokiEntries, quoteLogQlString } from './loki.ts';
import type { TimeWindow } from './time-window.ts';

interface WorkloadLogSearch extends TimeWindow {
  namespace: string;
  podPrefix: string;
  podPattern: string;
  container: string | undefined;
  phrase?: string | undefined;
}

type Search<Result> = (request: WorkloadLogSearch, signal: AbortSignal) => Promise<Result>;
type StoredLines = { entries: { time: number; line: string }[]; isCut: boolean };

const searchInLoki =
  (loki: LokiConfig): Search<StoredLines> =>
  async ({ namespace, podPattern, container, phrase, ...window }, signal) => {
    const { labels } = loki;
    const matchers = [
      `${labels.namespace}=${quoteLogQlString(namespace)}`,
      `${labels.pod}=~${quoteLogQlString(podPattern)}`,
      ...(container ? [`${labels.container}=${quoteLogQlString(container)}`] : []),
    ];
    const query = `{${matchers.join(', ')}}${phrase ? ` |= ${quoteLogQlString(phrase)}` : ''}`;
    const entries = await queryLokiEntries(loki, query, window, signal);
    return { entries, isCut: entries.length >= MAX_LOG_QUERY_LINES };
  };

/** As Elastic's own agents, Fluent Bit and the OpenTelemetry Collector name them. */
const FIELDS = {
  namespace: ['kubernetes.namespace', 'kubernetes.namespace_name', 'k8s.namespace.name'],
  pod: ['kubernetes.pod.name', 'kubernetes.pod_name', 'k8s.pod.name'],
  container: ['kubernetes.container.name', 'kubernetes.container_name', 'k8s.container.name'],
};

const matchAny = (type: 'term' | 'prefix', fields: string[], value: string): object => ({
  bool: {
    should: fields.flatMap((field) => [field, `${field}.keyword`]).map((field) => ({ [type]: { [field]: value } })),
    minimum_should_match: 1,
  },
});

const searchInElasticsearch =
  (store: ElasticsearchConfig): Search<StoredLines> =>
  async ({ namespace, podPrefix, podPattern, container, phrase, ...window }, signal) => {
    const filters = [
      matchAny('term', FIELDS.namespace, namespace),
      matchAny('prefix', FIELDS.pod, podPrefix),
      ...(container ? [matchAny('term', FIELDS.container, container)] : []),
      ...(phrase ? [{ match_phrase: { [store.message_field]: phrase } }] : []),
    ];
    const { documents, gap } = await queryElasticsearchDocuments(store, filters, window, signal);
    // Lines that are missing would make an old error look new.
    if (gap) throw new Error(gap);
    const ownPod = new RegExp(`^(?:${podPattern})$`);
    const entries = documents.flatMap((document) => {
      const pod = FIELDS.pod.map((field) => readDocumentField(document, field)).find(Boolean);
      const line = readDocumentField(document, store.message_field);
      const time = new Date(readDocumentField(document, store.time_field) as string | number).getTime();
      return typeof line === 'string' && time && (typeof pod !== 'string' || ownPod.test(pod)) ? [{ time, line }] : [];
    });
    return { entries, isCut: documents.length >= MAX_LOG_QUERY_LINES };
  };

/** Undefined when the cluster has neither store. With both, Loki is read. */
export function connectLogStore(
  config: Config,
  cluster: ClusterConfig | undefined,
  redact: Redact,
): Search<{ lines: string[]; times: number[]; isCut: boolean }> | undefined {
  const loki = findClusterBackend(config, cluster, 'loki');
  const elasticsearch = findClusterBackend(config, cluster, 'elasticsearch');
  const search = loki ? searchInLoki(loki) : elasticsearch && searchInElasticsearch(elasticsearch);
  if (!search) return undefined;
  return async (request, signal) => {
    const { entries, isCut } = await search(request, signal).catch((error: unknown) => {
      throw new Error(redact(errorMessage(error)));
    });
    return { lines: entries.map(({ line }) => redact(line.trimEnd())), times: entries.map(({ time }) => time), isCut };
  };
}
