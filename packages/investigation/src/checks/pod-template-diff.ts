import type { Container, EnvVar, PodTemplate } from '@dod/cluster';
import type { SpecChange } from '../types/index.ts';

type Values = Record<string, string | null>;

const formatVariable = ({ value, from }: EnvVar): string =>
  from ? [from.kind, from.name, 'key' in from && from.key].filter(Boolean).join('/') : (value ?? '');

/** The fields whose values are worth showing, by the part of the spec that they come from. Undefined where not known. */
const SHOWN_FIELDS: Record<string, (container: Container) => Values | undefined> = {
  image: ({ image }) => (image === undefined ? undefined : { image }),
  command: ({ command }) => (command === undefined ? undefined : { command }),
  env: ({ env }) =>
    env && Object.fromEntries(env.map((variable) => [`env.${variable.name}`, formatVariable(variable)])),
  envFrom: ({ envFrom }) => envFrom && { envFrom: envFrom.map(({ kind, name }) => `${kind}/${name}`).join() || null },
  resources: ({ limits, requests }) =>
    limits &&
    requests &&
    Object.fromEntries(
      Object.entries({ limits, requests }).flatMap(([bound, amounts]) =>
        Object.entries(amounts).map(([resource, amount]) => [`${bound}.${resource}`, amount]),
      ),
    ),
};

function diffValues(before: Values | undefined, after: Values | undefined): SpecChange[] {
  if (!before || !after) return [];
  return Object.keys({ ...before, ...after })
    .map((field) => ({ field, before: before[field] ?? null, after: after[field] ?? null }))
    .filter((change) => change.before !== change.after);
}

/** Labels and annotations are left out: a restart or a new checksum is not something that a rollback would take back. */
export function diffPodTemplates(before: PodTemplate | undefined, after: PodTemplate | undefined): SpecChange[] {
  if (!before || !after) return [];
  const names = new Set([...before.containers, ...after.containers].map(({ name }) => name));
  const replaced = new Set<string>();
  const shown = [...names].flatMap((container): SpecChange[] => {
    const [was, is] = [before, after].map(({ containers }) => containers.find(({ name }) => name === container));
    if (was && is) {
      return Object.values(SHOWN_FIELDS).flatMap((read) =>
        diffValues(read(was), read(is)).map((one) => ({ container, ...one })),
      );
    }
    replaced.add(container);
    return [{ container, field: 'image', before: was ? was.image : null, after: is ? is.image : null }];
  });
  const others = diffValues(before.fields, after.fields).flatMap(({ field: path }): SpecChange[] => {
    const [container = '', field] = path.split('.');
    if (field === undefined) return [{ field: path }];
    return field in SHOWN_FIELDS || field === 'args' || replaced.has(container) ? [] : [{ container, field }];
  });
  return [...shown, ...others];
}
