// The ConfigMaps and Secrets that a pod's spec refers to.
import type { ConfigReference, Container, PodSpec } from '@dod/cluster';

/** Every pod mounts the cluster's own certificate. */
const CLUSTER_CERTIFICATE = 'kube-root-ca.crt';

export const isConfigReference = (one: { kind: string; name: string } | undefined): one is ConfigReference =>
  one?.kind === 'Secret' || (one?.kind === 'ConfigMap' && one.name !== CLUSTER_CERTIFICATE);

export const listEnvConfigReferences = ({ env = [], envFrom = [] }: Container): ConfigReference[] =>
  [...envFrom, ...env.map(({ from }) => from)].filter(isConfigReference);

export const listVolumeConfigReferences = (spec: PodSpec | undefined): ConfigReference[] =>
  (spec?.volumes ?? []).flatMap(({ from }): { kind: string; name: string }[] => from).filter(isConfigReference);

export const listConfigReferences = (spec: PodSpec | undefined): ConfigReference[] => [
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
