import type { V1PersistentVolume, V1PersistentVolumeClaim, V1StorageClass } from '@kubernetes/client-node';
import type { PersistentVolume, PersistentVolumeClaim, StorageClass } from '../../model/storage.ts';
import { toLabelSelector, toObjectMeta, withObservation } from './common-fields.ts';

export function toPersistentVolumeClaim(raw: V1PersistentVolumeClaim): PersistentVolumeClaim {
  const { storageClassName, accessModes = [], resources, volumeName, selector } = raw.spec ?? {};
  return withObservation({
    ...toObjectMeta('PersistentVolumeClaim', raw),
    phase: raw.status?.phase,
    storageClass: storageClassName ?? null,
    accessModes,
    size: resources?.requests?.storage,
    volume: volumeName ?? null,
    selector: selector ? toLabelSelector(selector) : null,
  });
}

export function toPersistentVolume(raw: V1PersistentVolume): PersistentVolume {
  const { storageClassName = '', accessModes = [], capacity, claimRef } = raw.spec ?? {};
  return withObservation({
    ...toObjectMeta('PersistentVolume', raw),
    phase: raw.status?.phase,
    storageClass: storageClassName,
    accessModes,
    size: capacity?.storage,
    claim: claimRef?.name
      ? { kind: 'PersistentVolumeClaim', namespace: claimRef.namespace, name: claimRef.name }
      : null,
  });
}

export function toStorageClass(raw: V1StorageClass): StorageClass {
  return withObservation({
    ...toObjectMeta('StorageClass', raw),
    provisioner: raw.provisioner,
    isDefault: raw.metadata?.annotations?.['storageclass.kubernetes.io/is-default-class'] === 'true',
    waitsForConsumer: raw.volumeBindingMode === 'WaitForFirstConsumer',
  });
}
