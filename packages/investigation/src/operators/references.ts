// The objects that a custom resource names in its spec, found by the field names that operators commonly use.
import type { CustomKind, CustomResource } from '@dod/cluster';
import type { Reference } from '../types/index.ts';
import { getText, listNested } from './fields.ts';

/** The kind of a reference that gives none, where the field's name does not say it. */
const DEFAULT_KINDS = new Map([
  ['parentRefs', 'Gateway'],
  ['backendRefs', 'Service'],
  ['certificateRefs', 'Secret'],
  ['scaleTargetRef', 'Deployment'],
]);

const toKindName = (field: string): string =>
  field.replace(/Refs?$|Name$/, '').replace(/^./, (letter) => letter.toUpperCase());

export function listReferences({ kind: own, group, namespace, spec }: CustomResource): Reference[] {
  const references = listNested(spec).flatMap(({ key: field, fields }) => {
    const name = getText(fields, 'name');
    if (!name || !/Refs?$|^dependsOn$/.test(field)) return [];
    const given = getText(fields, 'kind');
    return {
      field,
      name,
      kind: given ?? DEFAULT_KINDS.get(field) ?? (field === 'dependsOn' ? own : toKindName(field)),
      group: getText(fields, 'group') ?? getText(fields, 'apiGroup') ?? (given ? undefined : group),
      namespace: getText(fields, 'namespace') ?? namespace,
    };
  });
  const classes = Object.keys(spec).flatMap((field) => {
    const name = field.endsWith('ClassName') && getText(spec, field);
    return name ? { field, name, kind: toKindName(field), group } : [];
  });
  return [...references, ...classes];
}

/** The custom kind that a reference means. Undefined for a built-in kind, and when several groups could be meant. */
export function findReferencedKind(
  { kind, group }: Pick<Reference, 'kind' | 'group'>,
  from: CustomResource,
  kinds: CustomKind[],
): CustomKind | undefined {
  const namesakes = kinds.filter((one) => one.kind === kind);
  const exact = namesakes.find((one) => one.group === (group ?? from.group));
  return exact ?? (!group && namesakes.length === 1 && kind !== 'Service' ? namesakes[0] : undefined);
}

/** The Secrets that an operator writes for this resource. */
export function listWrittenSecrets({ kind, name, spec }: CustomResource): string[] {
  const named = [
    /Certificate|Secret/.test(kind) ? getText(spec, 'secretName') : undefined,
    ...(/Secret/.test(kind) ? ['target', 'destination'] : []).map((field) => getText(spec, field, 'name')),
    getText(spec, 'targetSecretName'),
    getText(spec, 'writeConnectionSecretToRef', 'name'),
  ].filter((one) => one !== undefined);
  return named.length === 0 && /Secret$|User$|Item$/.test(kind) ? [name] : named;
}
