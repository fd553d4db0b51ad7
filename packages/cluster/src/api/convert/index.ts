import { type Redact, truncateText } from '@dod/observations';
import type * as k8s from '@kubernetes/client-node';
import type { Kind, ObjectsByKind, WebhookConfiguration } from '../../model/kinds.ts';
import { toConditions, toLabelSelector, toObjectMeta, withObservation } from './common-fields.ts';
import { toEndpoints, toIngress, toNetworkPolicy, toService } from './network.ts';
import { toPod } from './pod.ts';
import { findLastManagedFieldsWrite, toReleaseField } from './provenance.ts';
import { toPersistentVolume, toPersistentVolumeClaim, toStorageClass } from './storage.ts';
import * as workloads from './workloads.ts';

const MAX_VALUE_LENGTH = 20_000;

export const redactConfigMapData = (data: Record<string, string>, redact: Redact): Record<string, string> =>
  Object.fromEntries(
    Object.entries(data).map(([key, text]) => [key, truncateText(redact(text, key), MAX_VALUE_LENGTH)]),
  );

const toWebhookConfiguration =
  (kind: Kind) =>
  (raw: k8s.V1ValidatingWebhookConfiguration): WebhookConfiguration =>
    withObservation({
      ...toObjectMeta(kind, raw),
      webhooks: (raw.webhooks ?? []).map(({ name, clientConfig: { service } }) => ({
        name,
        service: service ? { kind: 'Service', namespace: service.namespace, name: service.name } : null,
      })),
    });

/** `previous` is the object that came just before in the same list. */
export type ApiObjectConverter<T> = (raw: never, redact: Redact, previous?: { raw: never; converted: T }) => T;

/** Converts the API's JSON to the model, by kind. The API's text enters here, so each converter redacts it. */
export const API_OBJECT_CONVERTERS_BY_KIND: { [K in Kind]: ApiObjectConverter<ObjectsByKind[K]> } = {
  Pod: toPod,
  Deployment: workloads.toDeployment,
  StatefulSet: workloads.toStatefulSet,
  DaemonSet: workloads.toDaemonSet,
  Rollout: workloads.toRollout,
  CronJob: workloads.toCronJob,
  Job: workloads.toJob,
  ReplicaSet: workloads.toReplicaSet,
  ControllerRevision: workloads.toControllerRevision,
  Service: toService,
  Endpoints: toEndpoints,
  Ingress: toIngress,
  IngressClass: (raw: k8s.V1IngressClass) => withObservation(toObjectMeta('IngressClass', raw)),
  NetworkPolicy: toNetworkPolicy,
  PersistentVolumeClaim: toPersistentVolumeClaim,
  PersistentVolume: toPersistentVolume,
  StorageClass: toStorageClass,
  ResourceQuota: (raw: k8s.V1ResourceQuota) =>
    withObservation({
      ...toObjectMeta('ResourceQuota', raw),
      hard: raw.spec?.hard ?? {},
      used: raw.status?.used ?? {},
    }),
  ServiceAccount: (raw: k8s.V1ServiceAccount) => withObservation(toObjectMeta('ServiceAccount', raw)),
  PodDisruptionBudget: (raw: k8s.V1PodDisruptionBudget) =>
    withObservation({
      ...toObjectMeta('PodDisruptionBudget', raw),
      selector: raw.spec?.selector ? toLabelSelector(raw.spec.selector) : null,
      minAvailable: raw.spec?.minAvailable?.toString() ?? null,
      maxUnavailable: raw.spec?.maxUnavailable?.toString() ?? null,
      disruptionsAllowed: raw.status?.disruptionsAllowed,
    }),
  HorizontalPodAutoscaler: (raw: k8s.V2HorizontalPodAutoscaler, redact) => {
    const target = raw.spec?.scaleTargetRef;
    return withObservation({
      ...toObjectMeta('HorizontalPodAutoscaler', raw),
      target: target && { kind: target.kind, namespace: raw.metadata?.namespace, name: target.name },
      minReplicas: raw.spec?.minReplicas ?? 1,
      maxReplicas: raw.spec?.maxReplicas,
      currentReplicas: raw.status?.currentReplicas,
      conditions: toConditions(raw.status?.conditions, redact),
    });
  },
  ConfigMap: (raw: k8s.V1ConfigMap, redact) =>
    withObservation({
      ...toObjectMeta('ConfigMap', raw),
      keys: Object.keys({ ...raw.data, ...raw.binaryData }),
      data: redactConfigMapData(raw.data ?? {}, redact),
      written: findLastManagedFieldsWrite(raw.metadata, ['data', 'binaryData']),
      ...toReleaseField(raw.metadata),
    }),
  MutatingWebhookConfiguration: toWebhookConfiguration('MutatingWebhookConfiguration'),
  ValidatingWebhookConfiguration: toWebhookConfiguration('ValidatingWebhookConfiguration'),
  Namespace: (raw: k8s.V1Namespace, redact) =>
    withObservation({ ...toObjectMeta('Namespace', raw), conditions: toConditions(raw.status?.conditions, redact) }),
  Node: (raw: k8s.V1Node, redact) =>
    withObservation({
      ...toObjectMeta('Node', raw),
      addresses: (raw.status?.addresses ?? []).map(({ address }) => address),
      conditions: toConditions(raw.status?.conditions, redact),
      cordoned: raw.spec?.unschedulable ?? false,
      taints: (raw.spec?.taints ?? []).map(({ key, value, effect }) => ({ key, value, effect })),
      allocatable: raw.status?.allocatable ?? {},
    }),
};
