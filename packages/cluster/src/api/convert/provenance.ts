// Who manages an object, and when it was last written, from its annotations and its managed fields.
import { createHash } from 'node:crypto';
import type { V1ManagedFieldsEntry, V1ObjectMeta } from '@kubernetes/client-node';
import type { HelmOrGitOpsRelease, Labels } from '../../model/object.ts';

/** The annotations that say which tool manages an object, and those that hold a hash of a pod's configuration. */
export const RELEASE_ANNOTATION_PATTERN =
  /^(?:meta\.helm\.sh\/release-name(?:space)?|argocd\.argoproj\.io\/tracking-id)\b/;
export const CHECKSUM_ANNOTATION_PATTERN = /^[\w./-]*(?:checksum|(?:config|secret)[\w.-]*(?:hash|sha))/i;

/** The latest write, among those that own one of these top-level fields. */
export function findLastManagedFieldsWrite(
  { managedFields = [] }: V1ObjectMeta = {},
  fields: string[],
): { at: Date; by: string } | undefined {
  const owns = ({ fieldsV1 }: V1ManagedFieldsEntry): boolean =>
    fields.some((field) => `f:${field}` in Object(fieldsV1));
  return managedFields
    .flatMap((entry) => (entry.time && owns(entry) ? [{ at: new Date(entry.time), by: entry.manager ?? '' }] : []))
    .sort((one, other) => Number(other.at) - Number(one.at))[0];
}

/** These names go into commands that a person will paste. */
const isName = (name: string | undefined): name is string => /^[a-z\d][a-z\d.-]{0,252}$/.test(name ?? '');

export function findManagingRelease(labels: Labels, annotations: Labels): HelmOrGitOpsRelease | undefined {
  const application =
    annotations['argocd.argoproj.io/tracking-id']?.split(':')[0] ?? labels['argocd.argoproj.io/instance'];
  const flux = (group: string): (string | undefined)[] =>
    ['name', 'namespace'].map((key) => labels[`${group}.toolkit.fluxcd.io/${key}`]);
  // Flux installs charts with Helm, so it comes first. An application outside Argo CD's namespace is `namespace_name`.
  const owners: [HelmOrGitOpsRelease['tool'], (string | undefined)[]][] = [
    ['argocd', application?.split('_').reverse() ?? []],
    ['flux-helm', flux('helm')],
    ['flux-kustomize', flux('kustomize')],
    ['helm', [annotations['meta.helm.sh/release-name'], annotations['meta.helm.sh/release-namespace']]],
  ];
  return owners.flatMap(([tool, [name, namespace]]) =>
    isName(name) ? [{ tool, name, ...(isName(namespace) && { namespace }) }] : [],
  )[0];
}

/** Helm keeps the number in a Secret, which is never read. Charts write `.Release.Revision` under keys like these. */
const HELM_REVISION_KEY = /(?:^|\/)(?:helm|release|helm-release)[-_.]?revision$|(?:^|\.)helm\.sh\/revision$/i;

function findHelmRevision(pairs: Labels): { revision?: number } {
  const stamped = Object.entries(pairs).find(
    ([key, value]) => HELM_REVISION_KEY.test(key) && /^[1-9]\d{0,8}$/.test(value),
  );
  return stamped ? { revision: Number(stamped[1]) } : {};
}

export function toReleaseField(metadata: V1ObjectMeta = {}): { release?: HelmOrGitOpsRelease } {
  const { labels = {}, annotations = {}, managedFields = [] } = metadata;
  const release = findManagingRelease(labels, annotations);
  if (!release) return {};
  const byHelm = managedFields.filter(({ manager }) => manager === 'helm' || manager === 'helm-controller');
  const appliedAt = findLastManagedFieldsWrite({ managedFields: byHelm }, ['spec', 'data'])?.at;
  return {
    release: {
      ...release,
      ...(appliedAt && {
        appliedAt,
        chart: labels['helm.sh/chart'],
        ...findHelmRevision({ ...labels, ...annotations }),
      }),
    },
  };
}

/** Only whether a checksum changed matters, and a hash of a Secret could be guessed at, so little of it is kept. */
export const shortenChecksum = (value: string): string =>
  /^#[\da-f]{4}$/.test(value) ? value : `#${createHash('sha256').update(value).digest('hex').slice(0, 4)}`;

export function pickChecksumAnnotations(annotations: Labels = {}): { checksums?: Labels } {
  const found = Object.entries(annotations).filter(([key]) => CHECKSUM_ANNOTATION_PATTERN.test(key));
  return found.length > 0
    ? { checksums: Object.fromEntries(found.map(([key, value]) => [key, shortenChecksum(value)])) }
    : {};
}
