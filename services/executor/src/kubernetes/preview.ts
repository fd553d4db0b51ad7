import type { Redact } from '@dod/observations';
import { type Action, type ActionPreview, describeTarget } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import { StaleWrite } from '../engine/step.ts';
import { errorToText } from '../messages.ts';
import type { KubernetesClient } from './client.ts';
import { diffConfigMapData, diffSpecs } from './diff.ts';
import { type DryRunResult, dryRunAction } from './dry-run.ts';
import { findOverwritingControllers } from './overwriting-controllers.ts';

async function buildPreview(dryRun: DryRunResult, plan: Action[], redact: Redact): Promise<ActionPreview> {
  const { live, expected, priors, reduces, undo, consequences = [] } = dryRun;
  const diff = [
    ...(expected ? diffSpecs(live.spec ?? {}, expected.spec ?? {}, redact) : []),
    ...diffConfigMapData(live.data ?? {}, expected?.data ?? {}, redact),
    ...consequences,
  ];
  const overwrittenBy = await findOverwritingControllers(dryRun, diff, plan, redact);
  return { uid: live.metadata.uid, priors, diff, reduces, undoable: undo !== undefined, overwrittenBy };
}

/** If two actions changed the same field, the first would make the second's preview stale, and the plan would stop. */
function refuseOverlap(dryRuns: DryRunResult[]): void {
  const taken = new Map<string, string[]>();
  for (const { action, live, priors, expected } of dryRuns) {
    const earlier = taken.get(live.metadata.uid) ?? [];
    const paths = expected ? Object.keys(priors) : [''];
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
  api: KubernetesClient,
  actions: Action[],
  at: Date,
  redact: Redact,
): Promise<ActionPreview[]> {
  const dryRuns = await Promise.all(actions.map((action) => dryRunAction(api, action, at))).catch((error: unknown) => {
    throw error instanceof StaleWrite ? new Refusal('conflict', errorToText(error)) : error;
  });
  refuseOverlap(dryRuns);
  return Promise.all(dryRuns.map((dryRun) => buildPreview(dryRun, actions, redact)));
}
