import { createInterface } from 'node:readline';
import { type Answer, MAX_DIALOGUE_INPUT_LENGTH, MAX_HISTORY_TURNS, type QuestionHistoryTurn } from '@dod/events';
import { type Text, text } from '@dod/runtime';
import { localize, localizeError, translate, untranslated } from '../language.ts';
import { INTERRUPTED_EXIT_CODE, styleLine, writeLines } from '../terminal-output.ts';
import { createApiClient } from './api-client.ts';
import { printStreamedAnswer } from './ask.ts';
import { type AskOptions, createQuestionAsker, isServerless } from './question-asker.ts';
import { createRunDialogue, type RunDialogueOptions } from './runs/chat-dialogue.ts';
import { createConfirmationPrompt } from './runs/confirmation-prompt.ts';
import { readParamsFile } from './runs/params-file.ts';

const HELP = text(
  'Ask a question, or for a run: say procedures to list them. /clear forgets the conversation, Ctrl-C cancels an answer, and /exit or Ctrl-D leaves.',
  '可以提问，也可以请求执行流程：输入“列出流程”查看。/clear 清空对话，Ctrl-C 取消回答，/exit 或 Ctrl-D 退出。',
);
/** Answers are cut to this length in the history, so that ten turns fit in a request, even in Chinese. */
const REMEMBERED_CHARACTERS = 4000;

const printHint = (hint: Text): void => writeLines([styleLine('faint', localize(hint))], process.stderr);

/** Each line is a question, from a terminal or a pipe. The conversation is kept here, and the server keeps none. */
export async function startChat(options: AskOptions & RunDialogueOptions): Promise<void> {
  const ask = await createQuestionAsker(options);
  const isTerminal = Boolean(process.stdin.isTTY);
  const fileParams = options.params === undefined ? {} : await readParamsFile(options.params);
  const input = createInterface({ input: process.stdin, output: isTerminal ? process.stderr : undefined });
  const prompt = createConfirmationPrompt(input);
  const dialogue = isServerless(options)
    ? undefined
    : createRunDialogue(createApiClient(options), options, fileParams, prompt);
  let history: QuestionHistoryTurn[] = [];
  let subject: Answer['subject'];
  let answering: AbortController | undefined;

  function interrupt(): void {
    if (dialogue?.isFollowing) return;
    answering?.abort();
    if (!isTerminal) process.exit(INTERRUPTED_EXIT_CODE);
    if (!answering) input.close();
  }
  // The line editor swallows Ctrl-C, so pass it on to the handler of a run that is being followed.
  input.on('SIGINT', () => process.emit('SIGINT'));
  process.on('SIGINT', interrupt);

  async function answer(question: string): Promise<void> {
    answering = new AbortController();
    try {
      if (question.length <= MAX_DIALOGUE_INPUT_LENGTH && (await dialogue?.handle(question))) return;
      const answered = await printStreamedAnswer(ask, options, { question, history, subject }, answering.signal);
      if (!answered) return printHint(text('Cancelled.', '已取消。'));
      ({ subject } = answered);
      const turn = { question, answer: answered.answer.slice(0, REMEMBERED_CHARACTERS).toWellFormed() };
      history = [...history, turn].slice(-MAX_HISTORY_TURNS);
      if (!options.json) writeLines(['']);
    } catch (error) {
      const why = localizeError(error);
      writeLines(translate(`Error: ${why}`, `错误：${why}`).split('\n').map(untranslated), process.stderr);
      if (!isTerminal) process.exitCode = 1;
    } finally {
      answering = undefined;
    }
  }

  if (isTerminal) printHint(HELP);
  for (let line = await prompt.readLine(); line !== undefined; line = await prompt.readLine()) {
    const typed = line.trim();
    if (/^\/?(?:exit|quit|退出)$/i.test(typed)) break;
    if (/^\/clear$/i.test(typed)) {
      history = [];
      subject = undefined;
      dialogue?.reset();
    } else if (/^\/\w*$/.test(typed)) printHint(HELP);
    else if (typed) await answer(typed);
  }
  prompt.close();
}
