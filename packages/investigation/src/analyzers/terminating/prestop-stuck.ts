import type { Container, Pod } from '@dod/cluster';
import { SECOND_MS } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { elapsedMs } from '../../checks/pod-health.ts';
import { DEFAULT_TERMINATION_GRACE_SECONDS } from '../../checks/probe-failures.ts';
import { formatContainerName, formatKubectlRef } from '../../messages/format.ts';
import * as messages from '../../messages/stuck-terminating.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis } from '../../types/index.ts';
import { findOwningWorkload } from './finalizer-stuck.ts';

/** Draining connections takes less than this. */
const REASONABLE_SECONDS = 60;
const UNREASONABLE_SLEEP_SECONDS = 300;
/** Past its deadline the kubelet would have killed it, so it is not the hook that holds the pod. */
const KILLED_WITHIN_SECONDS = 30;
const ENDLESS = /\bsleep inf|\bwhile (?:true|:)|\buntil false|\btail -f\b/;
const UNITS: Record<string, number> = { m: 60, h: 3600, d: 86_400 };

function parseSleepSeconds(hook: string): number {
  if (ENDLESS.test(hook) && !/\b(?:break|exit)\b/.test(hook)) return Infinity;
  const [, amount = 0, unit = ''] = /\bsleep (\d+)([mhd]?)/.exec(hook) ?? [];
  return Number(amount) * (UNITS[unit] ?? 1);
}

function explain(pod: Pod, { name, role, hooks }: Container, snapshot: ClusterSnapshot): Hypothesis | [] {
  const hook = hooks?.preStop;
  const left = elapsedMs(snapshot.now, pod.deleteBy);
  const isRunning = pod.statuses?.some((status) => status.name === name && status.state?.is === 'running');
  if (!hook || !isRunning || left === undefined || left < -KILLED_WITHIN_SECONDS * SECOND_MS) return [];
  const grace = pod.spec?.gracePeriodSeconds ?? DEFAULT_TERMINATION_GRACE_SECONDS;
  const sleep = parseSleepSeconds(hook);
  const outlastsGrace =
    grace > DEFAULT_TERMINATION_GRACE_SECONDS && sleep >= Math.min(grace, UNREASONABLE_SLEEP_SECONDS);
  if (!outlastsGrace && grace - left / SECOND_MS < sleep + REASONABLE_SECONDS) return [];
  const kubectl = `delete ${formatKubectlRef(pod)} --grace-period=1`;
  return {
    cause: 'prestop-stuck',
    resource: findOwningWorkload(pod, snapshot),
    certainty: outlastsGrace ? 'strong' : 'likely',
    rootCause: messages.preStopHangsMessage(pod.name, formatContainerName(name, role), hook, grace),
    evidence: quoteEvidence(pod, hook),
    advice: [
      { action: messages.SHORTEN_PRE_STOP_ADVICE },
      { action: messages.DELETE_POD_NOW_ADVICE, kubectl, risk: messages.INTERRUPTS_WORK_RISK },
    ],
  };
}

export const preStopHookAnalyzer: Analyzer = {
  analyze: (snapshot) =>
    (snapshot.listed('Pod', snapshot.scope.namespace) ?? [])
      .filter(({ deleting }) => deleting)
      .flatMap((pod) => (pod.spec?.containers ?? []).flatMap((spec) => explain(pod, spec, snapshot))),
};
