import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { buildCheckpoint, getRunFilePaths, type RunState } from '@dod/procedures';
import { errorMessage } from '@dod/runtime';
import type { ProcedureEngineContext } from './context.ts';

export function getCheckpointPath({ procedures }: ProcedureEngineContext, state: RunState): string | undefined {
  const workdir = procedures.get(state.binding.skill.name)?.settings.workdir;
  const { checkpointPath } = getRunFilePaths(state);
  return workdir && checkpointPath && resolve(workdir, checkpointPath);
}

/** The file only copies Postgres, so a failure is just logged. A run with no call yet does not overwrite an older file. */
export function writeCheckpointFile(context: ProcedureEngineContext, state: RunState): void {
  const file = getCheckpointPath(context, state);
  const { finishedKeys, failure, inFlight } = state.global;
  if (!file || !state.confirmedBy || (finishedKeys.length === 0 && !failure && !inFlight)) return;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.new`, `${JSON.stringify(buildCheckpoint(state, context.clock()), null, 2)}\n`);
    renameSync(`${file}.new`, file);
  } catch (error) {
    context.log.warn({ run: state.binding.runId, reason: errorMessage(error) }, 'could not write the checkpoint');
  }
}
