import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { checkpointOf, filesOf, type RunState } from '@dod/procedures';
import { messageOf } from '@dod/runtime';
import type { Runner } from './runner.ts';

export function checkpointFileOf({ procedures }: Runner, state: RunState): string | undefined {
  const workdir = procedures.get(state.binding.skill.name)?.settings.workdir;
  const { checkpointPath } = filesOf(state);
  return workdir && checkpointPath && resolve(workdir, checkpointPath);
}

/** The file only copies Postgres, so a failure is just logged. A run with no call yet does not overwrite an older file. */
export function saveCheckpoint(runner: Runner, state: RunState): void {
  const file = checkpointFileOf(runner, state);
  const { past, failure, open } = state.global;
  if (!file || !state.confirmedBy || (past.length === 0 && !failure && !open)) return;
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(`${file}.new`, `${JSON.stringify(checkpointOf(state, runner.clock()), null, 2)}\n`);
    renameSync(`${file}.new`, file);
  } catch (error) {
    runner.log.warn({ run: state.binding.runId, reason: messageOf(error) }, 'could not write the checkpoint');
  }
}
