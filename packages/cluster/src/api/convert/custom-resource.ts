import type { Redact } from '@dod/observations';
import type { V1ObjectMeta } from '@kubernetes/client-node';
import {
  type CustomResource,
  type CustomResourceKind,
  isJsonObject,
  type JsonObject,
} from '../../model/custom-resource.ts';
import { toObjectMeta, withObservation } from './common-fields.ts';

export interface RawCustomResource {
  apiVersion?: string;
  kind?: string;
  metadata?: V1ObjectMeta;
  spec?: unknown;
  status?: unknown;
}

const SPEC_FIELD = /^(?:name|kind|group|apiGroup|namespace|suspend|paused?|instances)$|(?:[sS]ecret|Class)Name$/;
const STATUS_FIELD =
  /^(?:type|status|health|name|kind|namespace|ready|readyInstances|observedGeneration|lastTransitionTime|notAfter|lastFailureTime|revision|last(?:Applied|Attempted)Revision)$|(?:phase|state|reason|message|error)$/i;
/** These hold users' own data, such as Helm values, under keys that may be anything. */
const FREE_FORM = /^(?:values|valuesObject|\w*[dD]ata|template|parameters|env|config|history|atProvider|nodes)$/;
const MAX_DEPTH = 6;
const MAX_TEXT_LENGTH = 4000;

function keepFields(value: unknown, wanted: RegExp, convert: Redact, key = '', depth = 0): unknown {
  if (typeof value !== 'object' || value === null) {
    if (value === null || !wanted.test(key)) return undefined;
    return typeof value === 'string' ? convert(value).slice(0, MAX_TEXT_LENGTH) : value;
  }
  if (depth > MAX_DEPTH || FREE_FORM.test(key)) return undefined;
  const kept = Object.entries(value).flatMap(([name, field]) => {
    const child = keepFields(field, wanted, convert, Array.isArray(value) ? key : name, depth + 1);
    return child === undefined ? [] : [[name, child] as const];
  });
  if (kept.length === 0) return undefined;
  return Array.isArray(value) ? kept.map(([, child]) => child) : Object.fromEntries(kept);
}

const asFields = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});

/** Argo CD's history holds whole sources, with their Helm values. Only the revisions are kept. */
function keepRevisionHistory({ history }: JsonObject, redact: Redact): JsonObject {
  const revisions = keepFields(history, /^revision$/, redact);
  const kept = (Array.isArray(revisions) ? revisions : []).flatMap(({ revision }) =>
    typeof revision === 'string' ? [{ revision }] : [],
  );
  return kept.length > 0 ? { history: kept } : {};
}

/** A custom resource may hold anything, credentials included, so only the fields that diagnosis reads are kept. */
export const pickCustomResourceFields = (
  { apiVersion, kind, metadata, spec, status }: RawCustomResource,
  redact: Redact,
): RawCustomResource & Pick<CustomResource, 'spec' | 'status'> => ({
  apiVersion,
  kind,
  metadata,
  spec: asFields(keepFields(spec, SPEC_FIELD, redact)),
  status: { ...asFields(keepFields(status, STATUS_FIELD, redact)), ...keepRevisionHistory(asFields(status), redact) },
});

export function toCustomResource(
  { group, kind }: Pick<CustomResourceKind, 'group' | 'kind'>,
  raw: RawCustomResource,
  redact: Redact,
): CustomResource {
  const { spec, status } = pickCustomResourceFields(raw, redact);
  const meta = toObjectMeta(kind, raw);
  // Not every operator marks itself as the controller of what it makes.
  const [first] = raw.metadata?.ownerReferences ?? [];
  const owner = meta.owner ?? (first ? { kind: first.kind, namespace: meta.namespace, name: first.name } : null);
  return withObservation({ ...meta, owner, group, generation: raw.metadata?.generation, spec, status });
}
