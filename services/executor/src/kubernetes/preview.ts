import type { Redact } from '@dod/observations';
import { type Action, type ActionPreview, describeTarget } from '@dod/procedures';
import { errorText, type Language, Refusal, text } from '@dod/runtime';
import { StaleWriteError } from '../engine/action-step.ts';
import { type KubernetesAndHelmClients, previewHelmRollback } from '../helm/rollback.ts';
import type { ActionOfType, SingleObjectAction } from './action-definition.ts';
import type { KubernetesClient } from './client.ts';
import { listReaderRestarts, toReaderPriors } from './config-map-readers.ts';
import { diffConfigMapData, diffSpecs, localizeConsequence } from './diff.ts';
import { type ActionDryRunResult, dryRunAction } from './dry-run.ts';
import { findOverwritingControllers } from './overwriting-controllers.ts';

const HELM_STANDS_ALONE = text(
  'A Helm rollback may change any object of its release, so it must be the only action of its plan.',
  'Helm 回滚可能修改其 release 中的任何对象，因此必须是方案中唯一的动作。',
);

interface DryRunWithRestarts extends ActionDryRunResult {
  restarts: (ActionDryRunResult & { action: ActionOfType<'restart'> })[];
}

async function dryRunWithRestarts(
  api: KubernetesClient,
  action: SingleObjectAction,
  at: Date,
): Promise<DryRunWithRestarts> {
  const dryRun = await dryRunAction(api, action, at);
  const actions = action.type === 'update_config' && action.restart ? await listReaderRestarts(api, action) : [];
  const restarts = actions.map(async (one) => ({ ...(await dryRunAction(api, one, at)), action: one }));
  return { ...dryRun, restarts: await Promise.all(restarts) };
}

async function buildPreview(
  dryRun: DryRunWithRestarts,
  plan: Action[],
  redact: Redact,
  language: Language,
): Promise<ActionPreview> {
  const { live, expected, priors, reduces, undo, consequences = [], restarts } = dryRun;
  const diff = [
    ...(expected ? diffSpecs(live.spec ?? {}, expected.spec ?? {}, redact) : []),
    ...diffConfigMapData(live.data ?? {}, expected?.data ?? {}, redact, language),
    ...consequences.map((one) => localizeConsequence(one, language)),
  ];
  const overwrittenBy = await findOverwritingControllers(dryRun, diff, plan, redact, language);
  const preview = { uid: live.metadata.uid, priors, diff, reduces, undoable: undo !== undefined, overwrittenBy };
  if (restarts.length === 0) return preview;
  const readers = restarts.map((one) => ({ ...one, uid: one.live.metadata.uid }));
  const ofRestarts = restarts.flatMap(({ action, consequences: own = [] }) =>
    own
      .map((one) => localizeConsequence(one, language))
      .map((one) => ({ ...one, path: `${describeTarget(action.target)}: ${one.path}` })),
  );
  return {
    ...preview,
    priors: { ...priors, ...toReaderPriors(readers) },
    diff: [...diff, ...ofRestarts],
    restarts: restarts.map(({ action }) => action.target),
  };
}

/** If two actions changed the same field, the first would make the second's preview stale, and the plan would stop. */
function refuseOverlap(dryRuns: DryRunWithRestarts[]): void {
  const taken = new Map<string, string[]>();
  // An eviction takes its whole object, and so does a change with restarts, for each object that it watches.
  const claims = dryRuns.flatMap((one) => {
    const isWhole = !one.expected || one.restarts.length > 0;
    return [one, ...one.restarts].map((part) => ({ ...part, paths: isWhole ? [''] : Object.keys(part.priors) }));
  });
  for (const { action, live, paths } of claims) {
    const earlier = taken.get(live.metadata.uid) ?? [];
    if (paths.some((path) => earlier.some((other) => path.startsWith(other) || other.startsWith(path)))) {
      const target = describeTarget(action.target);
      throw new Refusal(
        'invalid',
        text(
          `Two actions of the plan change the same part of ${target}.`,
          `方案中有两个动作修改 ${target} 的同一部分。`,
        ),
      );
    }
    taken.set(live.metadata.uid, [...earlier, ...paths]);
  }
}

/** What the actions would do, with nothing changed. A `Refusal` says why one cannot be done. */
export async function previewKubernetesActions(
  clients: KubernetesAndHelmClients,
  actions: Action[],
  at: Date,
  redact: Redact,
  language: Language,
): Promise<ActionPreview[]> {
  const rollback = actions.find((action) => action.type === 'helm_rollback');
  if (rollback && actions.length > 1) throw new Refusal('invalid', HELM_STANDS_ALONE);
  if (rollback) return [await previewHelmRollback(clients, rollback, redact, language)];
  const writes = actions.filter((action) => action.type !== 'helm_rollback');
  const dryRuns = await Promise.all(writes.map((action) => dryRunWithRestarts(clients.api, action, at))).catch(
    (error: unknown) => {
      throw error instanceof StaleWriteError ? new Refusal('conflict', errorText(error)) : error;
    },
  );
  refuseOverlap(dryRuns);
  return Promise.all(dryRuns.map((dryRun) => buildPreview(dryRun, actions, redact, language)));
}
