import { createInterface } from 'node:readline';
import { MOST_TURNS, type PastTurn } from '@dod/events';
import { messageOf } from '@dod/runtime';
import { type AskOptions, converse, INTERRUPTED } from './ask.ts';
import { connect } from './client.ts';
import { styled, write } from './terminal.ts';

const HELP = 'Ask a question. /clear forgets the conversation, Ctrl-C cancels an answer, and /exit or Ctrl-D leaves.';
/** Ten such answers and their questions fit in a request, even in Chinese. */
const REMEMBERED_CHARACTERS = 4000;

const note = (text: string): void => write([styled('faint', text)], process.stderr);

/** Each line is a question, from a terminal or a pipe. The conversation is kept here, and the server keeps none. */
export async function chat(options: AskOptions): Promise<void> {
  const api = connect(options);
  const isTerminal = Boolean(process.stdin.isTTY);
  const input = createInterface({ input: process.stdin, output: isTerminal ? process.stderr : undefined });
  let history: PastTurn[] = [];
  let answering: AbortController | undefined;
  let isOpen = true;

  function interrupt(): void {
    answering?.abort();
    if (!isTerminal) process.exit(INTERRUPTED);
    if (!answering) input.close();
  }
  input.on('SIGINT', interrupt).on('close', () => (isOpen = false));
  process.on('SIGINT', interrupt);

  async function answer(question: string): Promise<void> {
    answering = new AbortController();
    try {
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
  input.prompt();
  for await (const line of input) {
    const text = line.trim();
    if (/^\/?(?:exit|quit)$/i.test(text)) break;
    if (/^\/clear$/i.test(text)) history = [];
    else if (/^\/\w*$/.test(text)) note(HELP);
    else if (text) await answer(text);
    if (isOpen) input.prompt();
  }
  input.close();
}
