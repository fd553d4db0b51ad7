import { text as readAll } from 'node:stream/consumers';
import type { Answer, AnswerProgress } from '@dod/events';
import { toPrintableLine } from '@dod/runtime';
import { translate, untranslated } from '../language.ts';
import { INTERRUPTED_EXIT_CODE, type OutputLine, printResult, styleLine, writeLines } from '../terminal-output.ts';
import { type AskedQuestion, type AskOptions, createQuestionAsker, type QuestionAsker } from './question-asker.ts';

const SOURCES_SHOWN = 8;

/** Lists the sources and token usage of a model's answer. A report from code already names its sources. */
function formatFooter({ answeredBy, sources, usage }: Answer): OutputLine[] {
  if (answeredBy === 'code') return [];
  const sourceNames = [...new Set(sources.map(({ source }) => source))];
  const shown = sourceNames.slice(0, SOURCES_SHOWN).join('; ');
  const more = sourceNames.length - SOURCES_SHOWN;
  const { inputTokens, outputTokens } = usage;
  return [
    translate(
      `Read: ${shown || 'nothing'}${more > 0 ? `; and ${more} more` : ''}`,
      `已读取：${shown || '无'}${more > 0 ? `；另有 ${more} 项` : ''}`,
    ),
    translate(`Tokens: ${inputTokens} in, ${outputTokens} out`, `词元：输入 ${inputTokens}，输出 ${outputTokens}`),
  ].map((line) => styleLine('faint', line));
}

/** Prints an answer as it arrives, or with `--json` once it is whole. Undefined if it was cancelled. */
export async function printStreamedAnswer(
  ask: QuestionAsker,
  options: AskOptions,
  asked: AskedQuestion,
  signal: AbortSignal,
): Promise<Answer | undefined> {
  const { json } = options;
  let isMidLine = false;
  function onEvent({ type, text }: AnswerProgress): void {
    if (type === 'step' && process.stderr.isTTY && !isMidLine)
      writeLines([styleLine('faint', untranslated(text))], process.stderr);
    if (type !== 'token' || json || signal.aborted) return;
    process.stdout.write(text.split('\n').map(toPrintableLine).join('\n'));
    isMidLine = !text.endsWith('\n');
  }
  let answer: Answer;
  try {
    answer = await ask(asked, { signal, onEvent });
    signal.throwIfAborted();
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  } finally {
    if (isMidLine) process.stdout.write('\n');
  }
  if (json) printResult(options, answer, () => []);
  else writeLines(formatFooter(answer), process.stderr);
  return answer;
}

export async function askQuestion(options: AskOptions, words: string[]): Promise<void> {
  const ask = await createQuestionAsker(options);
  const given = words.join(' ');
  const question = given === '-' ? await readAll(process.stdin) : given;
  const controller = new AbortController();
  process.once('SIGINT', () => controller.abort());
  if (!(await printStreamedAnswer(ask, options, { question, history: [] }, controller.signal)))
    process.exitCode = INTERRUPTED_EXIT_CODE;
}
