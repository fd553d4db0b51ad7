// The answers that need no model.

import { type ClusterObject, KINDS, KUBECTL_COMMANDS, type Pod, toObjectKey } from '@dod/cluster';
import type { Answer } from '@dod/events';
import { type Report, renderReport } from '@dod/investigation';
import { type Text } from '@dod/runtime';
import { formatListRows } from './format-list.ts';
import * as messages from './messages.ts';
import type { ListRequest, ParsedQuestion } from './parse-question.ts';
import type { ObjectLister, ResolvedScope, Scope } from './resolve-scope.ts';
import { buildRuleAnswer, type QuestionTurn } from './turn.ts';

const ROWS_SHOWN = 50;

export const formatScope = ({ namespace, target }: Scope): string =>
  [target?.kind === 'Node' ? 'node' : namespace, target?.name].filter(Boolean).join('/');

export function answerWithReport(
  turn: QuestionTurn,
  cluster: string,
  scope: Scope,
  report: Report,
  preface: Text[] = [],
): Answer {
  const heading = messages.diagnosisHeading(formatScope(scope), cluster);
  const lines = [...preface, heading, ...renderReport(report, turn.language)];
  const sources = report.findings.flatMap(({ evidence }) => evidence);
  return buildRuleAnswer(turn, preface.length > 0 ? 'partial' : report.status, lines, { sources, report });
}

/** The list that was asked for, unless the question holds a word that may be a condition which rules cannot apply. */
export function resolveListing(parsed: ParsedQuestion, { scope, matched }: ResolvedScope): ListRequest | undefined {
  const { listing, names } = parsed;
  const fitsTarget = !scope.target || (listing?.kind === 'Pod' && scope.target.kind !== 'Service');
  return fitsTarget && names.every((name) => matched.includes(name)) ? listing : undefined;
}

/** The pods on a node, or those that a workload owns, directly or through its ReplicaSets or Jobs. */
async function filterPods({ namespace, target }: Scope, pods: Pod[], list: ObjectLister): Promise<Pod[]> {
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

export async function answerWithList(
  turn: QuestionTurn,
  listing: ListRequest,
  scope: Scope,
  list: ObjectLister,
  failure: () => string,
  preface: Text[],
): Promise<Answer> {
  const { kind } = listing;
  const { clusterWide } = KINDS[kind];
  const source = KUBECTL_COMMANDS.list(kind, scope.namespace);
  const all = await list(kind, clusterWide ? undefined : scope.namespace);
  if (!all) return buildRuleAnswer(turn, 'unanswered', [...preface, messages.listFailedMessage(source, failure())]);
  const objects = kind === 'Pod' ? await filterPods(scope, all as Pod[], list) : all;
  const lines = formatListRows(listing, objects);
  const rest = lines.length > ROWS_SHOWN ? [messages.moreRowsMessage(lines.length - ROWS_SHOWN)[turn.language]] : [];
  const heading = messages.listHeading(listing, lines.length, objects.length, clusterWide ? '' : formatScope(scope));
  const rows = [...lines.slice(0, ROWS_SHOWN), ...rest].map((line) => `  ${line}`);
  return buildRuleAnswer(turn, 'completed', [...preface, heading, ...rows], { sources: [{ source }] });
}
