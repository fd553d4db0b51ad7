// Which of several faults is the likeliest to be the one that someone is asking about.
import type { Pod, Ref } from '@dod/cluster';
import { DAY, MINUTE } from '@dod/runtime';
import type { Hypothesis, Scene } from '../analyzer.ts';
import { unreadyFor } from '../signs/health.ts';
import { latestRollout } from '../signs/rollout.ts';
import { isGeneric } from './spread.ts';

/** What each circumstance adds to a hypothesis's confidence. */
const WEIGHTS = {
  alerted: 0.15,
  shareOfAlerts: 0.2,
  changed: 0.1,
  outage: 0.01,
  eachExplained: 0.01,
  /** It says how pods fail, and not why. */
  generic: -0.1,
  /** It stands in the way of scaling or of a drain, and breaks no request. */
  latent: -0.3,
  eachAge: -0.15,
};
const MOST_EXPLAINED = 3;
const LATENT = new Set(['autoscaler-blocked', 'disruption-blocked']);
/** The longer it has been broken, the less likely it is to be today's news. */
const AGES = [
  { ms: 20 * MINUTE, restarts: 8 },
  { ms: DAY, restarts: 50 },
];

function agesPassed(ailing: Pod[], now: Date): number {
  const hasPassed = ({ ms, restarts }: (typeof AGES)[number]): boolean =>
    ailing.every(
      (pod) => (unreadyFor(pod, now) ?? 0) > ms || pod.statuses?.some((one) => (one.restarts ?? 0) >= restarts),
    );
  return ailing.length > 0 ? AGES.filter(hasPassed).length : 0;
}

export function standingOf(conclusion: Hypothesis & { affects: Ref[]; outage: boolean }, scene: Scene): number {
  const { cause, resource, confidence, affects, outage } = conclusion;
  const { now, neighbourOf, alerts, alertsAbout } = scene;

  const involved = [resource, ...affects];
  const explained = new Set(involved.flatMap(alertsAbout)).size;
  const ailing = neighbourOf(resource)?.ailing ?? [];
  const isChanged = involved.map(neighbourOf).some((one) => one && latestRollout(one, now));
  return (
    confidence +
    (explained > 0 ? WEIGHTS.alerted + (WEIGHTS.shareOfAlerts * explained) / alerts.length : 0) +
    WEIGHTS.changed * Number(isChanged) +
    WEIGHTS.outage * Number(outage) +
    WEIGHTS.eachExplained * Math.min(affects.length, MOST_EXPLAINED) +
    WEIGHTS.generic * Number(ailing.length > 0 && isGeneric(conclusion)) +
    WEIGHTS.latent * Number(LATENT.has(cause)) +
    WEIGHTS.eachAge * agesPassed(ailing, now)
  );
}
