import { containerNamed, keyOf } from '@dod/cluster';
import { describeTarget, parseQuantity } from '@dod/procedures';
import { groupBy } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import type { Measurement } from '../../metrics/measure.ts';
import { RATE_MINUTES, throttling } from '../../metrics/queries.ts';
import { argumentsFor, changeable } from '../../remedies.ts';
import { isBatch } from '../../stages/patients.ts';
import * as words from '../../words/metrics.ts';
import { REPLACES_PODS } from '../../words/rollout.ts';
import { container } from '../../words/text.ts';
import { callMapOf, withCallers } from '../performance/localise.ts';

/** A container that works in short bursts is throttled often, and is not short of CPU. */
const LEAST_SHARE_OF_LIMIT = 0.8;

const podOf = ({ labels }: Measurement): string =>
  keyOf({ kind: 'Pod', namespace: labels.namespace, name: labels.pod ?? '' });

function analyze(scene: Scene): Hypothesis[] {
  const { measured, scope, patients, alertsAbout } = scene;
  if (!measured) return [];
  const queries = throttling(scope.namespace);
  const shares = groupBy(measured.of(queries.share), podOf);
  const usage = groupBy(measured.of(queries.cores), podOf);
  // A batch job is meant to use all that it is given.
  const servers = patients.filter((patient) => !isBatch(patient));

  return servers.flatMap((patient) =>
    patient.pods.flatMap((pod) =>
      (shares.get(keyOf(pod)) ?? []).flatMap((share): Hypothesis[] => {
        const spec = containerNamed(pod.spec, share.labels.container);
        const used = usage.get(keyOf(pod))?.find(({ labels }) => labels.container === spec?.name);
        const limit = spec?.limits?.cpu;
        const [cores = 0] = used?.values ?? [];
        if (!used || !limit || spec.role === 'init' || cores < LEAST_SHARE_OF_LIMIT * parseQuantity(limit)) return [];

        const { resource } = patient;
        const cpu = `${Math.round(2000 * parseQuantity(limit))}m`;
        const action = words.raiseCpu(describeTarget(resource), spec.name, cpu);
        const template = containerNamed(patient.workload?.template, spec.name);
        const target = template?.limits?.cpu === limit ? changeable(patient) : undefined;
        const kubectl = `set resources ${argumentsFor(resource)} -c ${spec.name} --limits=cpu=${cpu}`;
        return [
          {
            cause: 'cpu-saturated',
            resource,
            confidence: 0.9,
            disturbs: [...withCallers([patient], callMapOf(scene))]
              .filter((one) => one !== patient && alertsAbout(one.resource).length > 0)
              .map((one) => one.resource),
            rootCause: words.throttled(
              container(spec.name, spec.role),
              limit,
              cores,
              share.values[0] ?? 0,
              RATE_MINUTES,
            ),
            evidence: [share.quote, used.quote, ...quote(pod, limit)],
            advice: [target ? { action, kubectl, risk: REPLACES_PODS } : { action }],
            fix: target ? [{ type: 'set_resources', target, container: spec.name, limits: { cpu } }] : [],
          },
        ];
      }),
    ),
  );
}

export const throttled: Analyzer = {
  measures: ({ scope }) =>
    Object.entries(throttling(scope.namespace)).map(([name, expression]) => ({
      name: `throttled-${name}`,
      expression,
    })),
  analyze,
};
