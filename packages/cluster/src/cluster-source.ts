import { type CustomResource, type CustomResourceKind, getCrdName } from './model/custom-resource.ts';
import { API_NAMES_BY_KIND, type Kind, type ObjectsByKind } from './model/kinds.ts';
import type { NodeCommandOutput } from './model/node.ts';
import type { ClusterEvent, ContainerLog, Labels, ObjectRef } from './model/object.ts';
import { CONTAINER_NAME_PLACEHOLDER } from './model/pod.ts';

export interface ClusterAlert {
  labels: Labels;
  annotations: Labels;
  /** The PromQL of its rule. */
  expression?: string | undefined;
  /** The link to its rule. */
  generatorURL?: string | undefined;
  /** In ISO 8601. */
  startsAt?: string | undefined;
  /** It belongs to another incident, and is only context for this one. */
  isRelated?: boolean | undefined;
}

export interface UnreadableOutput {
  /** kubectl's arguments. */
  command: string;
  reason: string;
}

/** Receives each read of a live source, unredacted: the equivalent kubectl arguments, and the text or JSON. */
export type ClusterReadListener = (command: string, output: string | object) => void;

export const RECENT_LOG_SECONDS = 300;

export interface LogRequest {
  pod: ObjectRef;
  container: string;
  /** The run before the container's latest. */
  previous: boolean;
  /** Asks for only the last few minutes, if the source supports that. */
  lately?: boolean;
  /** Fewer lines than usual, or many more and from the last hour, if the source supports that. */
  extent?: 'short' | 'long';
}

export interface CustomResourceList {
  resources: CustomResource[];
  /** Only a complete list shows that an object does not exist. */
  isComplete: boolean;
}

export interface CustomResourceSource {
  kinds(): Promise<CustomResourceKind[]>;
  list(kind: CustomResourceKind, namespace: string | undefined): Promise<CustomResourceList>;
}

/**
 * Reads cluster objects from the API, a gateway or a recording. A read returns `undefined` if the source never has that
 * data, which is not an error. It rejects if the read failed, which marks the report as partial.
 */
export interface ClusterSource {
  /** Without a namespace, those of the whole cluster. With a node, pods on other nodes may be left out. */
  list<K extends Kind>(kind: K, namespace: string | undefined, node?: string): Promise<ObjectsByKind[K][] | undefined>;
  /** The events about some objects of one namespace, oldest first. */
  events(namespace: string | undefined, about: ObjectRef[]): Promise<ClusterEvent[] | undefined>;
  /** The last lines of one run. Null when there is no such run, or its log is gone. */
  log(request: LogRequest): Promise<ContainerLog | null | undefined>;
  /** The kinds that operators have added. */
  custom?: CustomResourceSource;
  /** How many logs of running containers one investigation may read, if not the usual number. */
  maxLogReads?: number;
  /** Each read is costly, so those that only add context are left out. */
  isSlow?: boolean;
  /** What was run on the nodes, and the alerts that were firing. Only a recording has these. */
  nodeOutputs?: NodeCommandOutput[];
  alerts?: ClusterAlert[];
  /** The outputs about a namespace that were read and could not be understood. They make the report partial too. */
  listUnreadableOutputs?(namespace: string | undefined): UnreadableOutput[];
}

const namespaceFlag = (namespace: string | undefined): string => (namespace ? `-n ${namespace}` : '-A');

/** The kubectl arguments that are equivalent to each read. */
export const KUBECTL_COMMAND_BUILDERS = {
  list: (kind: Kind, namespace: string | undefined): string =>
    `get ${API_NAMES_BY_KIND[kind].plural}${API_NAMES_BY_KIND[kind].clusterWide ? '' : ` ${namespaceFlag(namespace)}`}`,
  discovery: 'api-resources',
  listCustom: (kind: CustomResourceKind, namespace: string | undefined): string =>
    `get ${getCrdName(kind)}${kind.clusterWide ? '' : ` ${namespaceFlag(namespace)}`}`,
  events: (namespace: string | undefined): string => `get events ${namespaceFlag(namespace)}`,
  log: ({ pod, container, previous }: LogRequest): string =>
    `logs ${pod.name} ${namespaceFlag(pod.namespace)}${container === CONTAINER_NAME_PLACEHOLDER ? '' : ` -c ${container}`}${previous ? ' --previous' : ''}`,
};

export const buildNodeFieldSelector = (kind: Kind, node: string | undefined): string | undefined =>
  kind === 'Pod' && node ? `spec.nodeName=${node}` : undefined;
