// The answers that need no model.
import { type ClusterObject, KINDS, KUBECTL, keyOf, type Pod } from '@dod/cluster';
import type { Answer } from '@dod/events';
import { type Report, renderReport, type Text } from '@dod/investigation';
import { linesOf } from './listing.ts';
import type { List, Place, Scope } from './placing.ts';
import type { Listing, Reading } from './reading.ts';
import { fromCode, type Turn } from './turn.ts';
import * as words from './words.ts';

const ROWS_SHOWN = 50;

export const pathOf = ({ namespace, target }: Scope): string =>
  [target?.kind === 'Node' ? 'node' : namespace, target?.name].filter(Boolean).join('/');

export function reported(turn: Turn, cluster: string, scope: Scope, report: Report, preface: Text[] = []): Answer {
  const lines = [...preface, words.diagnosisOf(pathOf(scope), cluster), ...renderReport(report, turn.language)];
  const sources = report.findings.flatMap(({ evidence }) => evidence);
  return fromCode(turn, preface.length > 0 ? 'partial' : report.status, lines, { sources, report });
}

/** The list that was asked for, unless the question holds a word that may be a condition which rules cannot apply. */
export function listingFor({ listing, names }: Reading, { scope, matched }: Place): Listing | undefined {
  const fitsTarget = !scope.target || (listing?.kind === 'Pod' && scope.target.kind !== 'Service');
  return fitsTarget && names.every((name) => matched.includes(name)) ? listing : undefined;
}

/** The pods on a node, or those that a workload owns, directly or through its ReplicaSets or Jobs. */
async function podsOf({ namespace, target }: Scope, pods: Pod[], list: List): Promise<Pod[]> {
  if (!target) return pods;
  if (target.kind === 'Node') return pods.filter(({ node }) => node === target.name);
  const lists = await Promise.all([list('ReplicaSet', namespace), list('Job', namespace)]);
  const between = lists.flatMap((some): ClusterObject[] => some ?? []);
  const owners = new Map(between.map((one) => [keyOf(one), one.owner]));
  return pods.filter((pod) =>
    [pod, pod.owner, pod.owner && owners.get(keyOf({ ...pod.owner, namespace }))].some(
      (one) => one?.name === target.name,
    ),
  );
}

export async function listed(
  turn: Turn,
  listing: Listing,
  scope: Scope,
  list: List,
  failure: () => string,
  preface: Text[],
): Promise<Answer> {
  const { kind } = listing;
  const { clusterWide } = KINDS[kind];
  const source = KUBECTL.list(kind, scope.namespace);
  const all = await list(kind, clusterWide ? undefined : scope.namespace);
  if (!all) return fromCode(turn, 'unanswered', [...preface, words.unreadable(source, failure())]);
  const objects = kind === 'Pod' ? await podsOf(scope, all as Pod[], list) : all;
  const lines = linesOf(listing, objects);
  const rest = lines.length > ROWS_SHOWN ? [words.more(lines.length - ROWS_SHOWN)[turn.language]] : [];
  const heading = words.counted(listing, lines.length, objects.length, clusterWide ? '' : pathOf(scope));
  const rows = [...lines.slice(0, ROWS_SHOWN), ...rest].map((line) => `  ${line}`);
  return fromCode(turn, 'completed', [...preface, heading, ...rows], { sources: [{ source }] });
}
