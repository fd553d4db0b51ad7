import type { Redact } from '@dod/observations';
import type {
  V1ConfigMap,
  V1Namespace,
  V1Node,
  V1PodDisruptionBudget,
  V1Service,
  V2HorizontalPodAutoscaler,
} from '@kubernetes/client-node';
import type { Kind, Objects } from '../../model/kinds.ts';
import { observed, toConditions, toIdentity, toSelector } from './object.ts';
import { toPod } from './pod.ts';
import {
  toControllerRevision,
  toCronJob,
  toDaemonSet,
  toDeployment,
  toJob,
  toReplicaSet,
  toStatefulSet,
} from './workloads.ts';

/** From the API's JSON to the model. This is where the API's text enters, so each of these redacts what it takes. */
export const CONVERTERS: { [K in Kind]: (raw: never, redact: Redact) => Objects[K] } = {
  Pod: toPod,
  Deployment: toDeployment,
  StatefulSet: toStatefulSet,
  DaemonSet: toDaemonSet,
  CronJob: toCronJob,
  Job: toJob,
  ReplicaSet: toReplicaSet,
  ControllerRevision: toControllerRevision,
  Service: (raw: V1Service) =>
    observed({
      ...toIdentity('Service', raw),
      selector: raw.spec?.selector ? toSelector({ matchLabels: raw.spec.selector }) : null,
    }),
  PodDisruptionBudget: (raw: V1PodDisruptionBudget) =>
    observed({
      ...toIdentity('PodDisruptionBudget', raw),
      selector: raw.spec?.selector ? toSelector(raw.spec.selector) : null,
    }),
  HorizontalPodAutoscaler: (raw: V2HorizontalPodAutoscaler) => {
    const target = raw.spec?.scaleTargetRef;
    return observed({
      ...toIdentity('HorizontalPodAutoscaler', raw),
      target: target && { kind: target.kind, namespace: raw.metadata?.namespace, name: target.name },
    });
  },
  ConfigMap: (raw: V1ConfigMap) =>
    observed({ ...toIdentity('ConfigMap', raw), keys: Object.keys({ ...raw.data, ...raw.binaryData }) }),
  Namespace: (raw: V1Namespace) => observed(toIdentity('Namespace', raw)),
  Node: (raw: V1Node, redact) =>
    observed({
      ...toIdentity('Node', raw),
      addresses: (raw.status?.addresses ?? []).map(({ address }) => address),
      conditions: toConditions(raw.status?.conditions, redact),
    }),
};
