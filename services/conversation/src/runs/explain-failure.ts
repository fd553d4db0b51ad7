// Guesses why a run failed. The guess is always shown beside the raw error, never in its place.

import { truncate } from '@dod/channels';
import { guessFailureCause, type RunReport } from '@dod/procedures';
import { type Language, type Text, untranslatedText } from '@dod/runtime';
import * as z from 'zod';
import type { Dependencies } from '../dependencies.ts';
import { askLightModel } from '../light-model.ts';
import { runMessages } from '../messages/runs.ts';
import { buildRunFailurePrompt } from '../prompts.ts';

const RAW_LINES = 10;
const MAX_RAW_LENGTH = 1500;
const MAX_GUESS_LENGTH = 400;

/** Explains the failure on the given host, or else the latest one. Returns no lines if nothing has failed. */
export async function explainRunFailure(
  dependencies: Dependencies,
  report: RunReport,
  language: Language,
  ip?: string,
): Promise<{ raw: Text[]; likelyCause: Text[]; modelGuess: Text[] }> {
  const failures = [{ ...report.global, ip: undefined }, ...report.hosts].filter(({ failedStage }) => failedStage);
  const failure = failures.findLast((failed) => ip === undefined || failed.ip === ip);
  if (!failure) return { raw: [], likelyCause: [], modelGuess: [] };
  const { failedStage = '', failureReason = '', rawOutput = '' } = failure;
  const output = rawOutput.trim().slice(-MAX_RAW_LENGTH).toWellFormed().split('\n').slice(-RAW_LINES).filter(Boolean);
  const raw = [
    runMessages.failedAt(failedStage, failure.ip, failureReason),
    ...output.map((line) => untranslatedText(`| ${line}`)),
  ];
  const shape = z.object({ explanation: z.string() });
  const guess = await askLightModel(
    dependencies,
    shape,
    buildRunFailurePrompt(language),
    raw.map((line) => line[language]).join('\n'),
  );
  const redacted = dependencies.redact(guess?.explanation ?? '');
  const oneLine = truncate(redacted.replace(/\s+/g, ' ').trim(), MAX_GUESS_LENGTH);
  return {
    raw,
    likelyCause: [guessFailureCause(failureReason, rawOutput)],
    modelGuess: oneLine ? [runMessages.modelsGuess(oneLine)] : [],
  };
}
