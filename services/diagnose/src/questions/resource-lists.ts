// Answers such as "which pods are not ready?".

import {
  API_NAMES_BY_KIND,
  type ClusterObject,
  KUBECTL_COMMAND_BUILDERS,
  matchesSelector,
  type Pod,
  parseLabelSelector,
  toObjectKey,
} from '@dod/cluster';
import type { Answer } from '@dod/events';
import { formatPlace, type QuestionPlace, type QuestionQuery } from '@dod/questions';
import { type Text } from '@dod/runtime';
import type { ObjectLister } from './cluster-names.ts';
import { formatResourceListRows, type ListedObject } from './format-resource-list.ts';
import * as messages from './messages.ts';
import { buildRuleAnswer, type QuestionTurn } from './question-turn.ts';

const ROWS_SHOWN = 50;

/** The pods of a namespace, on a node, behind a Service, or that a workload owns through its ReplicaSets or Jobs. */
export async function listPodsInPlace(
  { namespace, target }: QuestionPlace,
  list: ObjectLister,
): Promise<Pod[] | undefined> {
  const pods = await list('Pod', namespace);
  if (!target || !pods) return pods;
  if (target.kind === 'Node') return pods.filter(({ node }) => node === target.name);
  if (target.kind === 'Service') {
    const selector = (await list('Service', namespace))?.find(({ name }) => name === target.name)?.selector;
    if (selector?.length) return pods.filter(({ labels = {} }) => matchesSelector(selector, labels));
  }
  const lists = await Promise.all([list('ReplicaSet', namespace), list('Job', namespace)]);
  const between = lists.flatMap((some): ClusterObject[] => some ?? []);
  const owners = new Map(between.map((one) => [toObjectKey(one), one.owner]));
  return pods.filter((pod) =>
    [pod, pod.owner, pod.owner && owners.get(toObjectKey({ ...pod.owner, namespace }))].some(
      (one) => one?.name === target.name,
    ),
  );
}

export async function answerWithResourceList(
  turn: QuestionTurn,
  query: QuestionQuery,
  place: QuestionPlace,
  list: ObjectLister,
  describeFailure: () => Text,
): Promise<Answer> {
  const { kind = 'Pod', selector } = query;
  const kinds = kind === 'Workload' ? (['Deployment', 'StatefulSet', 'DaemonSet'] as const) : [kind];
  const isClusterWide = kinds.some((one) => API_NAMES_BY_KIND[one].clusterWide);
  const namespace = isClusterWide ? undefined : place.namespace;
  const sources = kinds.map((one) => ({ source: KUBECTL_COMMAND_BUILDERS.list(one, namespace) }));
  const lists = await Promise.all(
    kinds.map((one) => (one === 'Pod' ? listPodsInPlace(place, list) : list(one, namespace))),
  );
  const unread = sources[lists.indexOf(undefined)];
  if (unread)
    return buildRuleAnswer(turn, 'unanswered', [messages.listFailedMessage(unread.source, describeFailure())]);

  const only = kind === 'Pod' || kind === 'Namespace' ? undefined : place.target;
  const all = lists.flatMap((some): ListedObject[] => some ?? []).filter(({ name }) => !only || name === only.name);
  if (selector && all.some(({ labels }) => labels === undefined))
    return buildRuleAnswer(turn, 'unanswered', [messages.labelsUnreadMessage(selector)]);
  const terms = parseLabelSelector(selector ?? '');
  const objects = selector ? all.filter(({ labels = {} }) => matchesSelector(terms, labels)) : all;
  const lines = formatResourceListRows(query, objects);
  const rest = lines.length > ROWS_SHOWN ? [messages.moreRowsMessage(lines.length - ROWS_SHOWN)[turn.language]] : [];
  const where = isClusterWide ? only?.name : formatPlace({ ...place, incidentId: undefined });
  const heading = messages.listHeading(query, lines.length, objects.length, where);
  const rows = [...lines.slice(0, ROWS_SHOWN), ...rest].map((line) => `  ${line}`);
  return buildRuleAnswer(turn, 'completed', [heading, ...rows], { sources });
}
