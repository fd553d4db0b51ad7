// Fixes and commands that several analyzers offer.
import type { Ref } from '@dod/cluster';
import { type Action, describeTarget } from '@dod/procedures';
import { quote, type Suspect } from './analyzer.ts';
import type { Explanation } from './containers.ts';
import type { Change } from './signs/changes.ts';
import * as words from './words/rollout.ts';
import { sentences } from './words/text.ts';

type Changeable = Extract<Action, { type: 'rollback' }>['target'];

/** An object as kubectl's arguments. */
export const argumentsFor = ({ kind, namespace, name }: Ref): string =>
  `${kind.toLowerCase()}/${name}${namespace ? ` -n ${namespace}` : ''}`;

/** The workload, if a change to its template would reach its pods. */
export function changeable({ workload }: Pick<Suspect, 'workload'>): Changeable | undefined {
  if (!workload?.namespace || workload.paused) return undefined;
  const { kind, namespace, name } = workload;
  return kind === 'Job' || kind === 'CronJob' ? undefined : { kind, namespace, name };
}

/** The changes of the rollout that brought the fault, among those that could have caused it. */
export function blamedChanges({ rollout }: Suspect, couldCause: (change: Change) => boolean = () => true): Change[] {
  return rollout?.blamed ? rollout.changes.filter(couldCause) : [];
}

/** Says which changes brought the fault, and offers to roll them back. With no such changes, it adds nothing. */
export function withRollback(explanation: Explanation, suspect: Suspect, changes: Change[], now: Date): Explanation {
  const { rollout } = suspect;
  if (!rollout || changes.length === 0) return explanation;
  const told = {
    ...explanation,
    rootCause: sentences(explanation.rootCause, words.cameWith(rollout, changes, now)),
    evidence: [...explanation.evidence, ...quote(rollout.revision, changes[0]?.after)],
  };
  const target = changeable(suspect);
  const toRevision = rollout.baseline.number;
  if (!target || toRevision === undefined) return told;
  const advice = {
    action: words.rollBack(describeTarget(target), toRevision),
    kubectl: `rollout undo ${argumentsFor(target)} --to-revision=${toRevision}`,
    risk: words.UNDOES_REVISION,
  };
  return { ...told, fix: [{ type: 'rollback', target, toRevision }], advice: [advice, ...explanation.advice] };
}
