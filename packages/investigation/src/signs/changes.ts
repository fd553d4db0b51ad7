import type { Container, Template, Variable } from '@dod/cluster';

/** One difference between two pod templates. A null value was not set; both are undefined when only the field is known. */
export interface Change {
  container?: string;
  /** Such as `image`, `limits.memory`, `env.DB_HOST` or `readinessProbe`. */
  field: string;
  before?: string | null;
  after?: string | null;
}

/** Whether a change could have caused the fault. */
export type Culprit = (change: Change) => boolean;

type Values = Record<string, string | null>;

const valueOf = ({ value, from }: Variable): string =>
  from ? [from.kind, from.name, 'key' in from && from.key].filter(Boolean).join('/') : (value ?? '');

/** The fields whose values are worth showing, by the part of the spec that they come from. Undefined where not known. */
const SHOWN: Record<string, (container: Container) => Values | undefined> = {
  image: ({ image }) => (image === undefined ? undefined : { image }),
  command: ({ command }) => (command === undefined ? undefined : { command }),
  env: ({ env }) => env && Object.fromEntries(env.map((variable) => [`env.${variable.name}`, valueOf(variable)])),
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

function differences(before: Values | undefined, after: Values | undefined): Change[] {
  if (!before || !after) return [];
  return Object.keys({ ...before, ...after })
    .map((field) => ({ field, before: before[field] ?? null, after: after[field] ?? null }))
    .filter((change) => change.before !== change.after);
}

/** Labels and annotations are left out: a restart or a new checksum is not something that a rollback would take back. */
export function changesBetween(before: Template | undefined, after: Template | undefined): Change[] {
  if (!before || !after) return [];
  const names = new Set([...before.containers, ...after.containers].map(({ name }) => name));
  const replaced = new Set<string>();
  const shown = [...names].flatMap((container): Change[] => {
    const [was, is] = [before, after].map(({ containers }) => containers.find(({ name }) => name === container));
    if (was && is) {
      return Object.values(SHOWN).flatMap((read) =>
        differences(read(was), read(is)).map((one) => ({ container, ...one })),
      );
    }
    replaced.add(container);
    return [{ container, field: 'image', before: was ? was.image : null, after: is ? is.image : null }];
  });
  const others = differences(before.fields, after.fields).flatMap(({ field: path }): Change[] => {
    const [container = '', field] = path.split('.');
    if (field === undefined) return [{ field: path }];
    return field in SHOWN || field === 'args' || replaced.has(container) ? [] : [{ container, field }];
  });
  return [...shown, ...others];
}
