// The answers that need no model.

import { API_NAMES_BY_KIND, type ClusterObject, KUBECTL_COMMAND_BUILDERS, type Pod, toObjectKey } from '@dod/cluster';
import type { Answer } from '@dod/events';
import { type Report, renderReportForTerminal } from '@dod/investigation';
import { type Text } from '@dod/runtime';
import { formatResourceListRows } from './format-resource-list.ts';
import * as messages from './messages.ts';
import type { ParsedQuestion, ResourceListQuery } from './parse-question.ts';
import { buildRuleAnswer, type QuestionTurn } from './question-turn.ts';
import type { InvestigationScope, ObjectLister, ResolvedScope } from './resolve-scope.ts';

const ROWS_SHOWN = 50;

export const formatScope = ({ namespace, target }: InvestigationScope): string =>
  [target?.kind === 'Node' ? 'node' : namespace, target?.name].filter(Boolean).join('/');

export function answerWithReport(
  turn: QuestionTurn,
  cluster: string,
  scope: InvestigationScope,
  report: Report,
  preface: Text[] = [],
): Answer {
  const heading = messages.diagnosisHeading(formatScope(scope), cluster);
  const lines = [...preface, heading, ...renderReportForTerminal(report, turn.language)];
  const sources = report.findings.flatMap(({ evidence }) => evidence);
  return buildRuleAnswer(turn, preface.length > 0 ? 'partial' : report.status, lines, { sources, report });
}

/** The list that was asked for, unless the question holds a word that may be a condition which rules cannot apply. */
export function resolveResourceListQuery(
  parsed: ParsedQuestion,
  { scope, matched }: ResolvedScope,
): ResourceListQuery | undefined {
  const { listing, names } = parsed;
  const fitsTarget = !scope.target || (listing?.kind === 'Pod' && scope.target.kind !== 'Service');
  return fitsTarget && names.every((name) => matched.includes(name)) ? listing : undefined;
}

/** The pods on a node, or those that a workload owns, directly or through its ReplicaSets or Jobs. */
async function filterPods({ namespace, target }: InvestigationScope, pods: Pod[], list: ObjectLister): Promise<Pod[]> {
  if (!target) return pods;
  if (target.kind === 'Node') return pods.filter(({ node }) => node === target.name);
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
  listing: ResourceListQuery,
  scope: InvestigationScope,
  list: ObjectLister,
  failure: () => string,
  preface: Text[],
): Promise<Answer> {
  const { kind } = listing;
  const { clusterWide } = API_NAMES_BY_KIND[kind];
  const source = KUBECTL_COMMAND_BUILDERS.list(kind, scope.namespace);
  const all = await list(kind, clusterWide ? undefined : scope.namespace);
  if (!all) return buildRuleAnswer(turn, 'unanswered', [...preface, messages.listFailedMessage(source, failure())]);
  const objects = kind === 'Pod' ? await filterPods(scope, all as Pod[], list) : all;
  const lines = formatResourceListRows(listing, objects);
  const rest = lines.length > ROWS_SHOWN ? [messages.moreRowsMessage(lines.length - ROWS_SHOWN)[turn.language]] : [];
  const heading = messages.listHeading(listing, lines.length, objects.length, clusterWide ? '' : formatScope(scope));
  const rows = [...lines.slice(0, ROWS_SHOWN), ...rest].map((line) => `  ${line}`);
  return buildRuleAnswer(turn, 'completed', [...preface, heading, ...rows], { sources: [{ source }] });
}
