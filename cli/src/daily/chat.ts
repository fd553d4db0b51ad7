import { createInterface } from 'node:readline';
import { LONGEST_SPOKEN, MOST_TURNS, type PastTurn } from '@dod/events';
import { messageOf } from '@dod/runtime';
import { INTERRUPTED, styled, write } from '../terminal.ts';
import { type AskOptions, converse } from './ask.ts';
import { connect } from './client.ts';
import { createDialogue, type DialogueOptions } from './runs/dialogue.ts';
import { readParamsFile } from './runs/params-file.ts';
import { createPrompt } from './runs/prompt.ts';

const HELP =
  'Ask a question, or for a run: say procedures to list them. /clear forgets the conversation, Ctrl-C cancels an answer, and /exit or Ctrl-D leaves.';
/** Ten such answers and their questions fit in a request, even in Chinese. */
const REMEMBERED_CHARACTERS = 4000;

const note = (text: string): void => write([styled('faint', text)], process.stderr);

/** Each line is a question, from a terminal or a pipe. The conversation is kept here, and the server keeps none. */
export async function chat(options: AskOptions & DialogueOptions): Promise<void> {
  const api = connect(options);
  const isTerminal = Boolean(process.stdin.isTTY);
  const filed = options.params === undefined ? {} : await readParamsFile(options.params);
  const input = createInterface({ input: process.stdin, output: isTerminal ? process.stderr : undefined });
  const prompt = createPrompt(input);
  const dialogue = createDialogue(api, options, filed, prompt);
  let history: PastTurn[] = [];
  let answering: AbortController | undefined;

  function interrupt(): void {
    if (dialogue.isFollowing) return;
    answering?.abort();
    if (!isTerminal) process.exit(INTERRUPTED);
    if (!answering) input.close();
  }
  // The line editor swallows Ctrl-C, and a run that is being followed must hear it too.
  input.on('SIGINT', () => process.emit('SIGINT'));
  process.on('SIGINT', interrupt);

  async function answer(question: string): Promise<void> {
    answering = new AbortController();
    try {
      if (question.length <= LONGEST_SPOKEN && (await dialogue.hear(question))) return;
      const answered = await converse(api, options, { question, history }, answering.signal);
      if (!answered) return note('Cancelled.');
      const turn = { question, answer: answered.answer.slice(0, REMEMBERED_CHARACTERS).toWellFormed() };
      history = [...history, turn].slice(-MOST_TURNS);
      if (!options.json) write(['']);
    } catch (error) {
      write(`Error: ${messageOf(error)}`.split('\n'), process.stderr);
      if (!isTerminal) process.exitCode = 1;
    } finally {
      answering = undefined;
    }
  }

  if (isTerminal) note(HELP);
  for (let line = await prompt.line(); line !== undefined; line = await prompt.line()) {
    const text = line.trim();
    if (/^\/?(?:exit|quit)$/i.test(text)) break;
    if (/^\/clear$/i.test(text)) {
      history = [];
      dialogue.forget();
    } else if (/^\/\w*$/.test(text)) note(HELP);
    else if (text) await answer(text);
  }
  prompt.close();
}
