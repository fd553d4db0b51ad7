// The ConfigMaps and Secrets that a pod's spec refers to.
import type { ConfigReference, Container, PodSpec } from '@dod/cluster';

/** Every pod mounts the cluster's own certificate. */
const CLUSTER_CERTIFICATE = 'kube-root-ca.crt';

export const isConfig = (one: { kind: string; name: string } | undefined): one is ConfigReference =>
  one?.kind === 'Secret' || (one?.kind === 'ConfigMap' && one.name !== CLUSTER_CERTIFICATE);

export const environmentOf = ({ env = [], envFrom = [] }: Container): ConfigReference[] =>
  [...envFrom, ...env.map(({ from }) => from)].filter(isConfig);

export const volumesOf = (spec: PodSpec | undefined): ConfigReference[] =>
  (spec?.volumes ?? []).flatMap(({ from }): { kind: string; name: string }[] => from).filter(isConfig);

export const needsOf = (spec: PodSpec | undefined): ConfigReference[] => [
  ...volumesOf(spec),
  ...(spec?.containers ?? []).flatMap(environmentOf),
];

export const usesConfigMaps = (spec: PodSpec | undefined): boolean =>
  needsOf(spec).some(({ kind }) => kind === 'ConfigMap');

/** The Secrets that its environment is filled from. */
export const secretsOf = (spec: PodSpec | undefined): string[] =>
  (spec?.containers ?? []).flatMap(environmentOf).flatMap(({ kind, name }) => (kind === 'Secret' ? name : []));
