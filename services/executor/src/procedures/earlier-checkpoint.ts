import { readFile } from 'node:fs/promises';
import {
  checkpointSchema,
  describeResumePoint,
  findResumePoint,
  type ProcedureBinding,
  type ResumePoint,
  replayJournal,
  runMessages,
} from '@dod/procedures';
import { decodeText, joinTexts, type Text, untranslatedText } from '@dod/runtime';
import { getCheckpointPath } from './checkpoint-file.ts';
import type { ProcedureEngineContext } from './context.ts';

/** Reads the checkpoint that an earlier run with the same parameters left, and says where it would resume. */
export async function readEarlierCheckpoint(
  context: ProcedureEngineContext,
  binding: ProcedureBinding,
): Promise<{ note: Text; resumesFrom?: ResumePoint } | undefined> {
  const file = getCheckpointPath(context, replayJournal(binding, []));
  const bytes = file && (await readFile(file).catch(() => undefined));
  if (!file || !bytes) return undefined;
  try {
    const checkpoint = checkpointSchema.parse(JSON.parse(decodeText(bytes) ?? ''));
    const state = replayJournal({ ...binding, from: { checkpoint, changed: {} } }, []);
    const resumesFrom = findResumePoint(state);
    if (!resumesFrom) return { note: runMessages.checkpointFinished(file) };
    const lines = [runMessages.checkpointFound(file), describeResumePoint(state)];
    return { note: joinTexts(lines, untranslatedText('\n')), resumesFrom };
  } catch {
    // A damaged file must not stand in the way of a new run.
    return { note: runMessages.checkpointUnusable(file) };
  }
}
