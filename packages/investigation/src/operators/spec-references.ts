// The objects that a custom resource names in its spec, found by the field names that operators commonly use.
import type { CustomResource, CustomResourceKind } from '@dod/cluster';
import type { ResourceReference } from '../types/index.ts';
import { getStringField, listNestedJsonObjects } from './json-fields.ts';

/** The kind of a reference that gives none, where the field's name does not say it. */
const DEFAULT_KINDS = new Map([
  ['parentRefs', 'Gateway'],
  ['backendRefs', 'Service'],
  ['certificateRefs', 'Secret'],
  ['scaleTargetRef', 'Deployment'],
]);

const toKindName = (field: string): string =>
  field.replace(/Refs?$|Name$/, '').replace(/^./, (letter) => letter.toUpperCase());

export function listSpecReferences({ kind: own, group, namespace, spec }: CustomResource): ResourceReference[] {
  const references = listNestedJsonObjects(spec).flatMap(({ key: field, fields }) => {
    const name = getStringField(fields, 'name');
    if (!name || !/Refs?$|^dependsOn$/.test(field)) return [];
    const given = getStringField(fields, 'kind');
    return {
      field,
      name,
      kind: given ?? DEFAULT_KINDS.get(field) ?? (field === 'dependsOn' ? own : toKindName(field)),
      group: getStringField(fields, 'group') ?? getStringField(fields, 'apiGroup') ?? (given ? undefined : group),
      namespace: getStringField(fields, 'namespace') ?? namespace,
    };
  });
  const classes = Object.keys(spec).flatMap((field) => {
    const name = field.endsWith('ClassName') && getStringField(spec, field);
    return name ? { field, name, kind: toKindName(field), group } : [];
  });
  return [...references, ...classes];
}

/** The custom kind that a reference means. Undefined for a built-in kind, and when several groups could be meant. */
export function findReferencedKind(
  { kind, group }: Pick<ResourceReference, 'kind' | 'group'>,
  from: CustomResource,
  kinds: CustomResourceKind[],
): CustomResourceKind | undefined {
  const namesakes = kinds.filter((one) => one.kind === kind);
  const exact = namesakes.find((one) => one.group === (group ?? from.group));
  return exact ?? (!group && namesakes.length === 1 && kind !== 'Service' ? namesakes[0] : undefined);
}

/** The Secrets that an operator writes for this resource. */
export function listOperatorWrittenSecrets({ kind, name, spec }: CustomResource): string[] {
  const named = [
    /Certificate|Secret/.test(kind) ? getStringField(spec, 'secretName') : undefined,
    ...(/Secret/.test(kind) ? ['target', 'destination'] : []).map((field) => getStringField(spec, field, 'name')),
    getStringField(spec, 'targetSecretName'),
    getStringField(spec, 'writeConnectionSecretToRef', 'name'),
  ].filter((one) => one !== undefined);
  return named.length === 0 && /Secret$|User$|Item$/.test(kind) ? [name] : named;
}
