// The way back from a change of configuration, which depends on who made it.
import type { Action } from '@dod/procedures';
import { quoteEvidence } from '../checks/evidence-quotes.ts';
import * as messages from '../messages/config-changes.ts';
import type { Advice, ConfigChange, HypothesisWithoutResource, Workload } from '../types/index.ts';

export type WorkloadPatchTarget = Extract<Action, { type: 'rollback' }>['target'];

/** Whether a person wrote it directly, so that no release and no commit holds the change. */
const isEditedByHand = ({ written }: ConfigChange): boolean =>
  written !== undefined && !/helm|argocd|kustomize/.test(written.by);

/** `undo` is the advice that restores the pod template, if that changed too. */
export function planConfigRestore(
  { controller, gitRevisions }: Pick<Workload, 'controller' | 'gitRevisions'>,
  target: WorkloadPatchTarget | undefined,
  changes: ConfigChange[],
  undo?: Advice,
): Pick<HypothesisWithoutResource, 'advice' | 'fix'> {
  if (!controller) return { advice: [], fix: [] };
  const release = controller.release;
  const byHand = changes.filter(isEditedByHand);
  if (release && byHand.length === 0) {
    const advice = [messages.adviseRevertRelease(release, gitRevisions)];
    return {
      advice,
      fix: target && release.tool === 'helm' ? [{ type: 'helm_rollback', target, release: release.name }] : [],
    };
  }
  const edits = (release ? byHand : changes).map((change) => messages.adviseRestoreConfigByHand(change, controller));
  return {
    advice: [
      ...edits,
      undo ? messages.adviseUndoAfterConfigRestore(undo) : messages.adviseRestartAfterConfigRestore(controller),
    ],
    fix: [],
  };
}

export const quoteConfigChanges = (changes: ConfigChange[]): HypothesisWithoutResource['evidence'] =>
  changes.flatMap(({ from, written, checksum }) => quoteEvidence(from, checksum ?? `at: ${written?.at.toISOString()}`));
