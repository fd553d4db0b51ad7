import { createInterface } from 'node:readline';
import { MAX_DIALOGUE_INPUT_LENGTH, MAX_HISTORY_TURNS, type QuestionHistoryTurn } from '@dod/events';
import { errorMessage } from '@dod/runtime';
import { INTERRUPTED_EXIT_CODE, styleLine, writeLines } from '../terminal-output.ts';
import { createApiClient } from './api-client.ts';
import { type AskOptions, printStreamedAnswer } from './ask.ts';
import { createRunDialogue, type RunDialogueOptions } from './runs/chat-dialogue.ts';
import { createConfirmationPrompt } from './runs/confirmation-prompt.ts';
import { readParamsFile } from './runs/params-file.ts';

const HELP =
  'Ask a question, or for a run: say procedures to list them. /clear forgets the conversation, Ctrl-C cancels an answer, and /exit or Ctrl-D leaves.';
/** Answers are cut to this length in the history, so that ten turns fit in a request, even in Chinese. */
const REMEMBERED_CHARACTERS = 4000;

const printHint = (text: string): void => writeLines([styleLine('faint', text)], process.stderr);

/** Each line is a question, from a terminal or a pipe. The conversation is kept here, and the server keeps none. */
export async function startChat(options: AskOptions & RunDialogueOptions): Promise<void> {
  const api = createApiClient(options);
  const isTerminal = Boolean(process.stdin.isTTY);
  const fileParams = options.params === undefined ? {} : await readParamsFile(options.params);
  const input = createInterface({ input: process.stdin, output: isTerminal ? process.stderr : undefined });
  const prompt = createConfirmationPrompt(input);
  const dialogue = createRunDialogue(api, options, fileParams, prompt);
  let history: QuestionHistoryTurn[] = [];
  let answering: AbortController | undefined;

  function interrupt(): void {
    if (dialogue.isFollowing) return;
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
      if (question.length <= MAX_DIALOGUE_INPUT_LENGTH && (await dialogue.handle(question))) return;
      const answered = await printStreamedAnswer(api, options, { question, history }, answering.signal);
      if (!answered) return printHint('Cancelled.');
      const turn = { question, answer: answered.answer.slice(0, REMEMBERED_CHARACTERS).toWellFormed() };
      history = [...history, turn].slice(-MAX_HISTORY_TURNS);
      if (!options.json) writeLines(['']);
    } catch (error) {
      writeLines(`Error: ${errorMessage(error)}`.split('\n'), process.stderr);
      if (!isTerminal) process.exitCode = 1;
    } finally {
      answering = undefined;
    }
  }

  if (isTerminal) printHint(HELP);
  for (let line = await prompt.readLine(); line !== undefined; line = await prompt.readLine()) {
    const text = line.trim();
    if (/^\/?(?:exit|quit)$/i.test(text)) break;
    if (/^\/clear$/i.test(text)) {
      history = [];
      dialogue.reset();
    } else if (/^\/\w*$/.test(text)) printHint(HELP);
    else if (text) await answer(text);
  }
  prompt.close();
}
