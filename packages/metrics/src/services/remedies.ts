// The cause, the advice and any safe fix for each kind of fault.
import type { ObjectRef } from '@dod/cluster';
import { formatAction } from '@dod/procedures';
import type { MetricFinding, WorkloadFacts } from '../evidence-source.ts';
import type { ServiceFault } from './classify-fault.ts';
import { NEAR_RESOURCE_LIMIT_RATIO } from './level-shifts.ts';
import { FAULT_ADVICE_MESSAGES } from './messages.ts';

type Remedy = Pick<MetricFinding, 'cause' | 'certainty' | 'advice' | 'fix'>;

/** Replicas are at most doubled in one step, however large the surge. */
const MAX_SCALE_FACTOR = 2;

const toKubectlRef = ({ kind, name, namespace }: ObjectRef): string => `${kind.toLowerCase()}/${name} -n ${namespace}`;

function rollBack(
  { rollout }: Extract<ServiceFault, { kind: 'release' }>,
  workload: WorkloadFacts | undefined,
): Remedy {
  const { target } = workload ?? {};
  const cause = 'bad-release';
  if (!target || !rollout?.previous)
    return { cause, certainty: 'likely', advice: [{ action: FAULT_ADVICE_MESSAGES.rollBack }] };
  const fix = { type: 'rollback', target, toRevision: rollout.previous } as const;
  const kubectl = `rollout undo ${toKubectlRef(target)} --to-revision=${rollout.previous}`;
  const advice = [{ action: formatAction(fix), kubectl, risk: FAULT_ADVICE_MESSAGES.rollBackRisk }];
  return { cause, certainty: 'confirmed', advice, fix: [fix] };
}

/** Only a Deployment is scaled, since more replicas of a StatefulSet or a DaemonSet do not share its load. */
function scaleUp(
  { traffic, symptom }: Extract<ServiceFault, { kind: 'surge' }>,
  workload: WorkloadFacts | undefined,
): Remedy {
  const { target, replicas, isAutoscaled } = workload ?? {};
  const cause = 'traffic-surge';
  // Without a shortage in its own pods, the wait may be for a database, which more replicas would load further.
  const certainty = symptom.kind === 'cpu' || symptom.kind === 'memory' ? 'confirmed' : 'likely';
  if (target?.kind !== 'Deployment' || !replicas || isAutoscaled !== false) {
    return {
      cause,
      certainty,
      advice: [{ action: isAutoscaled ? FAULT_ADVICE_MESSAGES.raiseAutoscaler : FAULT_ADVICE_MESSAGES.addCapacity }],
    };
  }
  const wanted = Math.ceil(replicas * Math.min(traffic.current / traffic.usual, MAX_SCALE_FACTOR));
  const fix = { type: 'scale', target, replicas: wanted } as const;
  const kubectl = `scale ${toKubectlRef(target)} --replicas=${wanted}`;
  return {
    cause,
    certainty,
    advice: [{ action: formatAction(fix), kubectl, risk: FAULT_ADVICE_MESSAGES.scaleRisk }],
    fix: [fix],
  };
}

/** A StatefulSet's pod may be the only primary, so only a Deployment's is deleted. */
function replacePod({ pod }: Extract<ServiceFault, { kind: 'pod' }>, workload: WorkloadFacts | undefined): Remedy {
  const { target, pods = [], readyPods = [] } = workload ?? {};
  const found = { cause: 'pod-degraded', certainty: 'confirmed' } as const;
  if (target?.kind !== 'Deployment' || !pods.includes(pod) || readyPods.every((one) => one === pod)) {
    return { ...found, advice: [{ action: FAULT_ADVICE_MESSAGES.replacePod }] };
  }
  const fix = { type: 'delete_pod', target: { kind: 'Pod', namespace: target.namespace, name: pod } } as const;
  const kubectl = `delete ${toKubectlRef(fix.target)}`;
  return {
    ...found,
    advice: [{ action: formatAction(fix), kubectl, risk: FAULT_ADVICE_MESSAGES.deleteRisk }],
    fix: [fix],
  };
}

export function chooseRemedyForFault(fault: ServiceFault, workload: WorkloadFacts | undefined): Remedy {
  if (fault.kind === 'release') return rollBack(fault, workload);
  if (fault.kind === 'surge') return scaleUp(fault, workload);
  if (fault.kind === 'pod') return replacePod(fault, workload);
  const { shift } = fault.symptom;
  const isAtLimit = shift?.series.unit === 'share' && shift.current >= NEAR_RESOURCE_LIMIT_RATIO;
  const resource = workload?.resource;
  const top = resource && `top pods --containers -n ${resource.namespace}`;
  const logs = resource && `logs ${toKubectlRef(resource)}`;
  const { cause, kubectl } = {
    cpu: { cause: 'cpu-saturated', kubectl: top },
    memory: { cause: 'memory-pressure', kubectl: top },
    network: { cause: 'network-delay', kubectl: resource && `get pods -o wide -n ${resource.namespace}` },
    code: { cause: 'code-fault', kubectl: logs },
    errors: { cause: 'service-errors', kubectl: logs },
    latency: { cause: 'service-slow', kubectl: logs },
  }[fault.kind];
  const advice = [{ action: FAULT_ADVICE_MESSAGES[fault.kind], ...(kubectl && { kubectl }) }];
  return { cause, certainty: isAtLimit ? 'confirmed' : 'likely', advice };
}
