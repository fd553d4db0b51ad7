// Fixes and commands that several analyzers offer.

import type { Ref } from '@dod/cluster';
import { type Action, describeTarget } from '@dod/procedures';
import { type Hypothesis, quote, type Scene, type Suspect } from './analyzer.ts';
import type { Explanation } from './containers.ts';
import type { Change, Culprit } from './signs/changes.ts';
import type { Patient } from './stages/patients.ts';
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
export function blamedChanges({ rollout }: Suspect, couldCause: Culprit = () => true): Change[] {
  return rollout?.blamed ? rollout.changes.filter(couldCause) : [];
}

/** Says which changes brought the fault, and offers to roll them back. With no such changes, it adds nothing. */
export function withRollback(
  explanation: Explanation,
  suspect: Pick<Suspect, 'workload' | 'rollout'>,
  changes: Change[],
  now: Date,
): Explanation {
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

export const ofField =
  (fields: RegExp): Culprit =>
  ({ field }) =>
    fields.test(field);

/** Puts an explanation on a workload, and on the rollout that brought the fault if one of its changes could cause it. */
export function blameWorkload(
  explanation: Explanation,
  { resource }: Patient,
  scene: Scene,
  couldCause?: Culprit,
): Hypothesis {
  const suspect = scene.suspectOf(resource);
  const told = suspect && withRollback(explanation, suspect, blamedChanges(suspect, couldCause), scene.now);
  return { ...(told ?? explanation), resource };
}
