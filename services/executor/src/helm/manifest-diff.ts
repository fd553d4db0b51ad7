// What differs between two revisions of a release, object by object.
import { isDeepStrictEqual } from 'node:util';
import type { Redact } from '@dod/observations';
import type { ActionPreview } from '@dod/procedures';
import { parseAllDocuments } from 'yaml';
import { diffConfigMapData, diffSpecs } from '../kubernetes/diff.ts';

interface Manifest {
  kind?: string;
  metadata?: { name?: string; namespace?: string };
  spec?: object;
  data?: Record<string, string>;
}

function parseObjects(manifest: string): Map<string, Manifest> {
  const objects = parseAllDocuments(manifest, { uniqueKeys: false, logLevel: 'silent' }).flatMap(
    (document) => (document.toJS() as Manifest | null) ?? [],
  );
  const toName = ({ kind, metadata }: Manifest): string =>
    `${kind} ${metadata?.namespace ? `${metadata.namespace}/` : ''}${metadata?.name}`;
  return new Map(objects.map((object) => [toName(object), object]));
}

/** The content of a Secret is never shown. */
export function diffHelmManifests(before: string, after: string, redact: Redact): ActionPreview['diff'] {
  const [from, to] = [parseObjects(before), parseObjects(after)];
  return [...new Set([...from.keys(), ...to.keys()])].flatMap((name): ActionPreview['diff'] => {
    const [present, wanted] = [from.get(name), to.get(name)];
    if (!present) return [{ path: name, before: null, after: 'created' }];
    if (!wanted) return [{ path: name, before: 'exists', after: 'deleted' }];
    if (isDeepStrictEqual(present, wanted)) return [];
    const fields =
      present.kind === 'ConfigMap'
        ? diffConfigMapData(present.data ?? {}, wanted.data ?? {}, redact)
        : diffSpecs(present.spec ?? {}, wanted.spec ?? {}, redact);
    if (fields.length === 0) return [{ path: name, before: 'as it is now', after: 'as it was in that revision' }];
    return fields.map((field) => ({ ...field, path: `${name} ${field.path}` }));
  });
}
