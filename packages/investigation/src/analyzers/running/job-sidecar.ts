import { findContainer, type Pod } from '@dod/cluster';
import { MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { elapsedMs } from '../../checks/pod-health.ts';
import { isJobOrCronJob } from '../../checks/workloads.ts';
import { adviseWithKubectlDescribe } from '../../messages/format.ts';
import * as messages from '../../messages/operators.ts';
import type { Analyzer, Hypothesis, Workload } from '../../types/index.ts';

/** Programs that serve other containers, and never end by themselves. */
const SIDECAR =
  /proxy|envoy|sidecar|\bagent\b|daprd|fluent|filebeat|promtail|vector|collector|exporter|pgbouncer|tunnel|shipper/i;
/** The Job may have asked its sidecar to stop. */
const STOP_MS = 5 * SECOND_MS;
/** A container that is not known as a sidecar may be a second worker, which has more to do. */
const UNKNOWN_CONTAINER_MS = 10 * MINUTE_MS;

function explain(pod: Pod, { resource, controller }: Workload, now: Date): Hypothesis[] {
  const main = (pod.statuses ?? []).filter(({ name }) => findContainer(pod.spec, name)?.role === 'main');
  const running = main.filter(({ state }) => state?.is === 'running').map(({ name }) => name);
  const finished = main.flatMap(({ name, state }) =>
    state?.is === 'terminated' && state.exit.code === 0 ? { name, ...state.exit } : [],
  );
  const [last] = finished.sort((one, other) => Number(other.finishedAt ?? 0) - Number(one.finishedAt ?? 0));
  if (!last || running.length === 0 || running.length + finished.length < main.length) return [];

  const isSidecar = (name: string): boolean => {
    const { image = '', ports = [] } = findContainer(pod.spec, name) ?? {};
    const isInjected = controller?.template && !findContainer(controller.template, name);
    return Boolean(isInjected) || ports.length > 0 || SIDECAR.test(`${name} ${image.split('/').at(-1)}`);
  };
  const isKnown = running.every(isSidecar);
  const isFirstDone = finished.some(
    ({ name }) => name === pod.spec?.containers.find(({ role }) => role === 'main')?.name,
  );
  const agoMs = elapsedMs(last.finishedAt, now);
  if (isKnown ? (agoMs ?? STOP_MS) < STOP_MS : !isFirstDone || (agoMs ?? 0) < UNKNOWN_CONTAINER_MS) return [];
  return [
    {
      cause: 'job-sidecar',
      resource,
      certainty: isKnown ? 'confirmed' : 'possible',
      detail: running.join(),
      rootCause: messages.sidecarKeepsJobRunningMessage(pod.owner ?? resource, last.name, agoMs, running),
      evidence: quoteEvidence(pod, last.reason, ...running),
      advice: [adviseWithKubectlDescribe(messages.adviseMakeNativeSidecar(running.join(', ')), pod)],
    },
  ];
}

/** A Job whose work is done, and whose pod never ends. */
export const jobSidecarAnalyzer: Analyzer = {
  analyze: ({ workloads, now }) =>
    workloads.filter(isJobOrCronJob).flatMap((workload) => workload.pods.flatMap((pod) => explain(pod, workload, now))),
};
