// Guesses why a run failed. The guess is always shown beside the raw error, never in its place.

import { truncate } from '@dod/channels';
import type { RunReport } from '@dod/procedures';
import { type Language, type Text, untranslatedText } from '@dod/runtime';
import * as z from 'zod';
import type { Dependencies } from '../dependencies.ts';
import { askLightModel } from '../light-model.ts';
import { runMessages } from '../messages/runs.ts';
import { buildRunFailurePrompt } from '../prompts.ts';

const FAILURE_PATTERNS: [keyof typeof runMessages.likelyCauses, RegExp][] = [
  ['credentials', /\b40[13]\b|unauthori[sz]ed|forbidden|invalid[_ ](?:client|token)|鉴权|认证失败/i],
  ['disk', /no space left|disk (?:is )?full|空间不足/i],
  ['file', /no such file|file not found|cannot find (?:the )?(?:path|file)|文件不存在/i],
  ['exists', /already exists|\b409\b|已存在/i],
  ['network', /ECONN|ENOTFOUND|connection (?:refused|reset)|could not resolve|unreachable|certificate|无法连接/i],
  ['slow', /timed? ?out|not finished after|超时/i],
  ['server', /(?:HTTP|status|code)\D{0,8}50[0-4]\b|internal server error|bad gateway/i],
];
const RAW_LINES = 10;
const MAX_RAW_LENGTH = 1500;
const MAX_GUESS_LENGTH = 400;

/** Explains the failure on the given host, or else the latest one. Returns no lines if nothing has failed. */
export async function explainRunFailure(
  dependencies: Dependencies,
  report: RunReport,
  language: Language,
  ip?: string,
): Promise<{ raw: Text[]; meaning: Text[] }> {
  const failures = [{ ...report.global, ip: undefined }, ...report.hosts].filter(({ failedStage }) => failedStage);
  const failure = failures.findLast((failed) => ip === undefined || failed.ip === ip);
  if (!failure) return { raw: [], meaning: [] };
  const { failedStage = '', failureReason = '', rawOutput = '' } = failure;
  const output = rawOutput.trim().slice(-MAX_RAW_LENGTH).toWellFormed().split('\n').slice(-RAW_LINES).filter(Boolean);
  const raw = [
    runMessages.failedAt(failedStage, failure.ip, failureReason),
    ...output.map((line) => untranslatedText(`| ${line}`)),
  ];
  const [errorKind = 'unknown'] =
    FAILURE_PATTERNS.find(([, pattern]) => pattern.test([failureReason, ...output].join('\n'))) ?? [];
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
    meaning: [runMessages.likelyCauses[errorKind], ...(oneLine ? [runMessages.modelsGuess(oneLine)] : [])],
  };
}
