import type { Redact } from '@dod/observations';
import { type Action, describeTarget, type Preview } from '@dod/procedures';
import { Refusal, text } from '@dod/runtime';
import { Stale } from '../engine/step.ts';
import { errorText } from '../messages.ts';
import type { Api } from './api.ts';
import { dataDiff, specDiff } from './diff.ts';
import { overwritersOf } from './overwriters.ts';
import { type Rehearsal, rehearse } from './rehearse.ts';

async function previewOf(rehearsal: Rehearsal, plan: Action[], redact: Redact): Promise<Preview> {
  const { live, expected, priors, reduces, undo, consequences = [] } = rehearsal;
  const diff = [
    ...(expected ? specDiff(live.spec ?? {}, expected.spec ?? {}, redact) : []),
    ...dataDiff(live.data ?? {}, expected?.data ?? {}, redact),
    ...consequences,
  ];
  const overwrittenBy = await overwritersOf(rehearsal, diff, plan, redact);
  return { uid: live.metadata.uid, priors, diff, reduces, undoable: undo !== undefined, overwrittenBy };
}

/** If two actions changed the same field, the first would make the second's preview stale, and the plan would stop. */
function refuseOverlap(rehearsals: Rehearsal[]): void {
  const taken = new Map<string, string[]>();
  for (const { action, live, priors, expected } of rehearsals) {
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
export async function preview(api: Api, actions: Action[], at: Date, redact: Redact): Promise<Preview[]> {
  const rehearsals = await Promise.all(actions.map((action) => rehearse(api, action, at))).catch((error: unknown) => {
    throw error instanceof Stale ? new Refusal('conflict', errorText(error)) : error;
  });
  refuseOverlap(rehearsals);
  return Promise.all(rehearsals.map((rehearsal) => previewOf(rehearsal, actions, redact)));
}
