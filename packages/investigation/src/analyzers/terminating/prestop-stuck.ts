import type { Container, Pod } from '@dod/cluster';
import { SECOND } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { argumentsFor } from '../../remedies.ts';
import { elapsed } from '../../signs/health.ts';
import { DEFAULT_GRACE_SECONDS } from '../../signs/probing.ts';
import * as words from '../../words/terminating.ts';
import { container } from '../../words/text.ts';
import { ownerOf } from './finalizer-stuck.ts';

/** Draining connections takes less than this. */
const REASONABLE_SECONDS = 60;
const UNREASONABLE_SLEEP_SECONDS = 300;
/** Past its deadline the kubelet would have killed it, so it is not the hook that holds the pod. */
const KILLED_WITHIN_SECONDS = 30;
const ENDLESS = /\bsleep inf|\bwhile (?:true|:)|\buntil false|\btail -f\b/;
const UNITS: Record<string, number> = { m: 60, h: 3600, d: 86_400 };

function sleepOf(hook: string): number {
  if (ENDLESS.test(hook) && !/\b(?:break|exit)\b/.test(hook)) return Number.POSITIVE_INFINITY;
  const [, amount = 0, unit = ''] = /\bsleep (\d+)([mhd]?)/.exec(hook) ?? [];
  return Number(amount) * (UNITS[unit] ?? 1);
}

function explain(pod: Pod, { name, role, hooks }: Container, scene: Scene): Hypothesis[] {
  const hook = hooks?.preStop;
  const left = elapsed(scene.now, pod.deleteBy);
  const isRunning = pod.statuses?.some((status) => status.name === name && status.state?.is === 'running');
  if (!hook || !isRunning || left === undefined || left < -KILLED_WITHIN_SECONDS * SECOND) return [];
  const grace = pod.spec?.gracePeriodSeconds ?? DEFAULT_GRACE_SECONDS;
  const sleep = sleepOf(hook);
  const isDoomed = grace > DEFAULT_GRACE_SECONDS && sleep >= Math.min(grace, UNREASONABLE_SLEEP_SECONDS);
  if (!isDoomed && grace - left / SECOND < sleep + REASONABLE_SECONDS) return [];
  const kubectl = `delete ${argumentsFor(pod)} --grace-period=1`;
  return [
    {
      cause: 'prestop-stuck',
      resource: ownerOf(pod, scene),
      confidence: isDoomed ? 0.85 : 0.7,
      rootCause: words.lingers(pod.name, container(name, role), hook, grace),
      evidence: quote(pod, hook),
      advice: [{ action: words.SHORTEN_HOOK }, { action: words.END_NOW, kubectl, risk: words.CUTS_WORK }],
    },
  ];
}

export const prestopStuck: Analyzer = {
  analyze: (scene) =>
    (scene.listed('Pod', scene.scope.namespace) ?? [])
      .filter(({ deleting }) => deleting)
      .flatMap((pod) => (pod.spec?.containers ?? []).flatMap((spec) => explain(pod, spec, scene))),
};
