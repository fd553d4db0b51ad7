// A Helm release, and which of its revisions a rollback goes to.
import { Refusal, text } from '@dod/runtime';
import * as z from 'zod';

export interface HelmRelease {
  name: string;
  namespace: string;
}

/** The output of `helm history`, the oldest revision first. */
export const helmHistorySchema = z.array(z.object({ revision: z.int(), status: z.string(), description: z.string() }));
export type HelmHistory = z.infer<typeof helmHistorySchema>;

/** Reads the annotations that Helm puts on what it installs. */
export function findHelmRelease(metadata: {
  namespace?: string;
  annotations?: Record<string, string>;
}): HelmRelease | undefined {
  const name = metadata.annotations?.['meta.helm.sh/release-name'];
  const namespace = metadata.annotations?.['meta.helm.sh/release-namespace'] ?? metadata.namespace ?? '';
  // Both go into commands, and anyone who can edit the object can set them.
  return name && [name, namespace].every((part) => /^[a-z0-9][a-z0-9.-]*$/.test(part))
    ? { name, namespace }
    : undefined;
}

export const formatHelmRollbackCommand = ({ name, namespace }: HelmRelease, revision?: number): string =>
  `helm rollback ${name}${revision ? ` ${revision}` : ''} -n ${namespace}`;

export const wasRevisionDeployed = ({ status }: HelmHistory[number]): boolean =>
  status === 'deployed' || status === 'superseded';

/** Unlike Helm's own default, it passes over revisions that failed. */
export function chooseRollbackRevisions(
  name: string,
  history: HelmHistory,
  wanted?: number,
): { from: number; to: number } {
  const present = history.at(-1);
  if (present && (present.status.startsWith('pending') || present.status.startsWith('uninstall')))
    throw new Refusal(
      'conflict',
      text(
        `The Helm release ${name} is ${present.status}, so it cannot be rolled back now.`,
        `Helm release ${name} 的状态是 ${present.status}，现在无法回滚。`,
      ),
    );
  const earlier = history.slice(0, -1).findLast((one) => (wanted ? one.revision === wanted : wasRevisionDeployed(one)));
  if (present && earlier) return { from: present.revision, to: earlier.revision };
  const kept = history.map(({ revision, status }) => `${revision} (${status})`).join(', ');
  throw new Refusal(
    'not_found',
    text(
      `The Helm release ${name} has no earlier revision ${wanted ?? 'that was deployed'}. It keeps: ${kept}.`,
      `Helm release ${name} 没有更早的${wanted ? `版本 ${wanted}` : '已部署版本'}。现有版本：${kept}。`,
    ),
  );
}
