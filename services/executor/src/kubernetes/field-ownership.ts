// A patch takes the fields that it changes, and the next server-side apply by Helm or kubectl would then fail with a
// conflict. So after each patch we give them up.
import type { V1ManagedFieldsEntry } from '@kubernetes/client-node';
import { StaleWriteError } from '../engine/action-step.ts';
import type { KubernetesClient } from './client.ts';
import {
  type KubeObject,
  type ObjectReference,
  objectApiPath,
  type PlainJson,
  RESTARTED_AT_ANNOTATION,
} from './objects.ts';

export const FIELD_MANAGER = 'dod-agent';
/** A controller may update the object's status between our read and our write. */
const ATTEMPTS = 5;

type Entry = PlainJson<V1ManagedFieldsEntry>;
type FieldSet = { [key: string]: FieldSet };

/** With no entry at all, the API server would invent an owner of every field. This one owns a field that does not exist. */
const PLACEHOLDER = {
  manager: `${FIELD_MANAGER}-placeholder`,
  fieldsV1: { 'f:metadata': { 'f:annotations': { 'f:dod-agent/placeholder': {} } } },
};

const isOurs = ({ manager }: Entry): boolean => manager === FIELD_MANAGER;
const getTemplateFields = (entry: Entry | undefined): FieldSet | undefined =>
  (entry?.fieldsV1 as FieldSet | undefined)?.['f:spec']?.['f:template'];

/** An empty set stands for the field itself, which is written as the key `.` once it has children. */
function mergeFields(one: FieldSet | undefined, other: FieldSet | undefined): FieldSet {
  if (!one || !other) return one ?? other ?? {};
  const keys = Object.keys({ ...one, ...other });
  const hasLeaf = keys.length > 0 && [one, other].some((set) => Object.keys(set).length === 0);
  return {
    ...(hasLeaf && { '.': {} }),
    ...Object.fromEntries(keys.map((key) => [key, mergeFields(one[key], other[key])])),
  };
}

/** If the applier owned a restart's annotation, its next apply would remove that, and restart the pods once more. */
function withoutRestart({ 'f:metadata': metadata, ...template }: FieldSet): FieldSet {
  const { 'f:annotations': annotations, ...others } = metadata ?? {};
  const kept = Object.entries(annotations ?? {}).filter(
    ([key]) => key !== '.' && key !== `f:${RESTARTED_AT_ANNOTATION}`,
  );
  const rest = { ...others, ...(kept.length > 0 && { 'f:annotations': Object.fromEntries(kept) }) };
  return { ...template, ...(Object.keys(rest).length > 0 && { 'f:metadata': rest }) };
}

/**
 * The entries without ours. Our fields are left with no owner, so that an apply sets those that it names. A restored
 * template goes back to whoever applies it, so that an apply also removes what only the old revision had.
 */
export function withoutOurManagedFields(entries: Entry[], restoresTemplate: boolean): Entry[] {
  const ours = entries.find(isOurs);
  const restored = withoutRestart((restoresTemplate && getTemplateFields(ours)) || {});
  const others = entries.filter((entry) => !isOurs(entry));
  const applier = others.find((entry) => entry.operation === 'Apply' && getTemplateFields(entry)?.['f:spec']);
  if (others.length === 0) return [{ ...ours, ...PLACEHOLDER }];
  if (Object.keys(restored).length === 0) return others;
  const handedBack = { 'f:spec': { 'f:template': restored } };
  return others.map((entry) =>
    entry === applier ? { ...entry, fieldsV1: mergeFields(entry.fieldsV1 as FieldSet, handedBack) } : entry,
  );
}

/** Gives up the fields that we own in the object, if any. No value changes. */
export async function releaseFieldOwnership(
  api: KubernetesClient,
  { type, target }: { type: string; target: ObjectReference },
  object: KubeObject,
): Promise<void> {
  const path = objectApiPath(target);
  let live: KubeObject | undefined = object;
  for (let attempt = 1; live?.metadata.managedFields?.some(isOurs); attempt++) {
    const { uid, resourceVersion, managedFields: entries } = live.metadata;
    const metadata = { uid, resourceVersion, managedFields: withoutOurManagedFields(entries, type === 'rollback') };
    try {
      await api.send('PATCH', path, { metadata }, { fieldManager: FIELD_MANAGER });
      return;
    } catch (error) {
      if (!(error instanceof StaleWriteError) || attempt === ATTEMPTS) throw error;
      live = await api.get<KubeObject>(path);
    }
  }
}
