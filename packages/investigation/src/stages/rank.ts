// Which of several faults is the likeliest to be the one that someone is asking about.
import { keyOf, type Ref } from '@dod/cluster';
import { DAY } from '@dod/runtime';
import type { Hypothesis, Scene } from '../analyzer.ts';
import { unreadyFor } from '../signs/health.ts';
import { latestRollout } from '../signs/rollout.ts';
import type { Patient } from './patients.ts';

/** What each circumstance adds to a hypothesis's confidence. */
const WEIGHTS = { alerted: 0.15, changed: 0.04, outage: 0.01, eachExplained: 0.01, chronic: -0.2 };
const MOST_EXPLAINED = 3;
const CHRONIC_RESTARTS = 50;

/** It has been broken for so long that it is unlikely to be today's news. */
const isChronic = ({ ailing }: Patient, now: Date): boolean =>
  ailing.length > 0 &&
  ailing.every(
    (pod) =>
      (unreadyFor(pod, now) ?? 0) > DAY || pod.statuses?.some(({ restarts = 0 }) => restarts >= CHRONIC_RESTARTS),
  );

export function standingOf(
  { resource, confidence, affects, outage }: Hypothesis & { affects: Ref[]; outage: boolean },
  scene: Scene,
): number {
  const { now, neighbours, alertsAbout } = scene;
  const patient = neighbours.find((one) => keyOf(one.resource) === keyOf(resource));
  return (
    confidence +
    WEIGHTS.alerted * Number([resource, ...affects].some((ref) => alertsAbout(ref).length > 0)) +
    WEIGHTS.changed * Number(Boolean(patient && latestRollout(patient, now))) +
    WEIGHTS.outage * Number(outage) +
    WEIGHTS.eachExplained * Math.min(affects.length, MOST_EXPLAINED) +
    WEIGHTS.chronic * Number(Boolean(patient && isChronic(patient, now)))
  );
}
