import { API_NAMES_BY_KIND } from './kinds.ts';
import type { ClusterObject } from './object.ts';

/** A kind that an operator has added to the cluster. The same `kind` may be in several groups. */
export interface CustomResourceKind {
  group: string;
  version: string;
  kind: string;
  plural: string;
  shortNames?: string[] | undefined;
  clusterWide: boolean;
}

export type JsonObject = { [key: string]: unknown };

/** `spec` and `status` keep their shape, but hold only the fields that name other objects or tell of health. */
export interface CustomResource extends ClusterObject {
  group: string;
  generation?: number;
  spec: JsonObject;
  status: JsonObject;
}

export const isJsonObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The name that is unique in a cluster, such as `certificates.cert-manager.io`. */
export const getCrdName = ({ plural, group }: CustomResourceKind): string => `${plural}.${group}`;

/** Accepts the spellings that kubectl does: `cert`, `Certificate`, `certificates.cert-manager.io`. */
export function isNameOfCustomKind(
  word: string,
  { group, version, kind, plural, shortNames = [] }: CustomResourceKind,
): boolean {
  const [name = '', ...rest] = word.toLowerCase().split('.');
  return (
    [kind.toLowerCase(), plural, ...shortNames].includes(name) &&
    ['', group, `${version}.${group}`].includes(rest.join('.'))
  );
}

/** Kubernetes' own groups have no dot or end in k8s.io, as do a few that are installed separately. */
const BUILT_IN_GROUP = /^[^.]*$|(?<!gateway\.networking|snapshot\.storage|^autoscaling)\.k8s\.io$/;

/** False for Kubernetes' own kinds, and for those that have a model of their own in `KINDS`. */
export const isCustomKind = ({ group, kind }: Pick<CustomResourceKind, 'group' | 'kind'>): boolean =>
  !BUILT_IN_GROUP.test(group) && !(kind === 'Rollout' && API_NAMES_BY_KIND.Rollout.api.startsWith(`${group}/`));
