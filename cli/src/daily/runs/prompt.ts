// A person's answers, from a terminal or a pipe. Only a word that names a choice is one.
import { EventEmitter, once } from 'node:events';
import { createInterface, type Interface } from 'node:readline';
import type { RunAnswer, RunQuestion } from '@dod/procedures';

export interface Prompt {
  /** Undefined at the end of input, after a piped line that is no answer, or when `signal` aborts. */
  ask(question: RunQuestion, signal: AbortSignal): Promise<RunAnswer | undefined>;
  close(): void;
}

const YES = /^(?:y|yes|是|确认)$/;
const NO = /^(?:n|no|否|不|取消)$/;
const STOP_FIRST: Record<string, boolean> = { 'stop-first': true, 'no-stop': false };

/** That question asks which of two ways to go ahead, so a bare yes would be a guess. */
const takesYes = ({ kind }: RunQuestion): boolean => kind !== 'changed_parameters';

export function answerIn(line: string, question: RunQuestion): RunAnswer | undefined {
  const { id: questionId, kind, choices } = question;
  const word = line.trim().toLowerCase();
  if (kind === 'rollback' && Object.hasOwn(STOP_FIRST, word))
    return { questionId, choice: 'rollback', stopFirst: STOP_FIRST[word] };
  const implied = NO.test(word) ? choices.at(-1) : YES.test(word) && takesYes(question) ? choices[0] : undefined;
  const choice = implied ?? choices.find((one) => one === word);
  return choice && { questionId, choice };
}

function hintOf(question: RunQuestion): string {
  const { kind, choices } = question;
  if (kind === 'rollback') return '[y: as advised / stop-first / no-stop / n: leave it] ';
  const shown = [`y: ${choices[0]}`, ...choices.slice(1, -1), `n: ${choices.at(-1)}`];
  return `[${(takesYes(question) ? shown : choices).join(' / ')}] `;
}

export function createPrompt(): Prompt {
  const { isTTY } = process.stdin;
  const lines: string[] = [];
  let input: Interface | undefined;
  let isOver = false;
  const news = new EventEmitter();

  function open(): Interface {
    return createInterface({ input: process.stdin, terminal: false })
      .on('line', (line) => {
        lines.push(line);
        // An endless pipe must not fill the memory.
        if (!isTTY) input?.pause();
        news.emit('input');
      })
      .on('close', () => {
        isOver = true;
        news.emit('input');
      });
  }
  if (isTTY) input = open();

  async function nextLine(signal: AbortSignal): Promise<string | undefined> {
    input ??= open();
    if (lines.length === 0 && !isOver) {
      input.resume();
      await once(news, 'input', { signal }).catch(() => {});
    }
    return signal.aborted ? undefined : lines.shift();
  }

  return {
    async ask(question, signal) {
      // What was typed before the question appeared does not answer it.
      if (isTTY) lines.length = 0;
      for (;;) {
        process.stderr.write(hintOf(question));
        const line = await nextLine(signal);
        const answer = line === undefined ? undefined : answerIn(line, question);
        if (!isTTY || line === undefined) process.stderr.write(`${answer?.choice ?? '(no answer)'}\n`);
        if (answer || line === undefined || !isTTY) return answer;
      }
    },
    close() {
      input?.close();
      if (input) process.stdin.destroy();
    },
  };
}
