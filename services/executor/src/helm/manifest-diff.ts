// What differs between two revisions of a release, object by object.

import { isDeepStrictEqual } from 'node:util';
import type { Redact } from '@dod/observations';
import type { ActionPreview } from '@dod/procedures';
import { type Language, type Text, text } from '@dod/runtime';
import { parseAllDocuments } from 'yaml';
import { diffConfigMapData, diffSpecs, localizeConsequence } from '../kubernetes/diff.ts';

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
export function diffHelmManifests(
  before: string,
  after: string,
  redact: Redact,
  language: Language,
): { changes: ActionPreview['diff']; deletesObjects: boolean } {
  const [from, to] = [parseObjects(before), parseObjects(after)];
  const changes = [...new Set([...from.keys(), ...to.keys()])].flatMap((name): ActionPreview['diff'] => {
    const [present, wanted] = [from.get(name), to.get(name)];
    const describe = (was: Text | null, will: Text): ActionPreview['diff'] => [
      localizeConsequence({ path: name, before: was, after: will }, language),
    ];
    if (!present) return describe(null, text('created', '创建'));
    if (!wanted) return describe(text('exists', '存在'), text('deleted', '删除'));
    if (isDeepStrictEqual(present, wanted)) return [];
    const fields =
      present.kind === 'ConfigMap'
        ? diffConfigMapData(present.data ?? {}, wanted.data ?? {}, redact, language)
        : diffSpecs(present.spec ?? {}, wanted.spec ?? {}, redact);
    if (fields.length === 0)
      return describe(text('as it is now', '当前的内容'), text('as it was in that revision', '该版本中的内容'));
    return fields.map((field) => ({ ...field, path: `${name} ${field.path}` }));
  });
  return { changes, deletesObjects: [...from.keys()].some((name) => !to.has(name)) };
}
