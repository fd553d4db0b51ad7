import { kindNamed } from '@dod/cluster';
import type { diagnoseNow } from '@dod/events';
import type { Report } from '@dod/investigation';
import { Refusal } from '@dod/runtime';
import type { Investigator } from './investigator.ts';

type Request = ReturnType<typeof diagnoseNow.input.parse>;

/** `node/NAME`, `NAMESPACE/NAME` or `NAMESPACE/KIND/NAME`. */
function aboutOf(path: string): Parameters<Investigator>[1] {
  const [first = '', second = '', third, ...rest] = path.split('/');
  if (third === undefined && /^nodes?$/.test(first)) return { kind: 'Node', name: second };
  const kind = third === undefined ? 'Workload' : kindNamed(second);
  if (!kind || !second || rest.length > 0)
    throw new Refusal('invalid', `${path} is not NAMESPACE/NAME, NAMESPACE/KIND/NAME or node/NAME.`);
  return { kind, namespace: first, name: third ?? second };
}

/** An investigation for a person who asked. It belongs to no incident, and leads to no plan. */
export async function diagnoseOnRequest(investigator: Investigator, { cluster, path }: Request): Promise<Report> {
  return (await investigator(cluster, aboutOf(path))).report;
}
