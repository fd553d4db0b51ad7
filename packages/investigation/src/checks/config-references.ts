// The ConfigMaps and Secrets that a pod's spec refers to.
import type { ConfigMapOrSecretRef, Container, PodSpec } from '@dod/cluster';

/** Every pod mounts the cluster's own certificate. */
const CLUSTER_CERTIFICATE = 'kube-root-ca.crt';

export const isConfigReference = (one: { kind: string; name: string } | undefined): one is ConfigMapOrSecretRef =>
  one?.kind === 'Secret' || (one?.kind === 'ConfigMap' && one.name !== CLUSTER_CERTIFICATE);

export const listEnvConfigReferences = ({ env = [], envFrom = [] }: Container): ConfigMapOrSecretRef[] =>
  [...envFrom, ...env.map(({ from }) => from)].filter(isConfigReference);

export const listVolumeConfigReferences = (spec: PodSpec | undefined): ConfigMapOrSecretRef[] =>
  (spec?.volumes ?? []).flatMap(({ from }): { kind: string; name: string }[] => from).filter(isConfigReference);

export const listConfigReferences = (spec: PodSpec | undefined): ConfigMapOrSecretRef[] => [
  ...listVolumeConfigReferences(spec),
  ...(spec?.containers ?? []).flatMap(listEnvConfigReferences),
];

export const usesConfigMaps = (spec: PodSpec | undefined): boolean =>
  listConfigReferences(spec).some(({ kind }) => kind === 'ConfigMap');

/** The Secrets that its environment is filled from. */
export const listEnvSecretNames = (spec: PodSpec | undefined): string[] =>
  (spec?.containers ?? [])
    .flatMap(listEnvConfigReferences)
    .flatMap(({ kind, name }) => (kind === 'Secret' ? name : []));
