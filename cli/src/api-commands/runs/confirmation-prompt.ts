// Reads answers to a run's confirmations from a terminal or a pipe. Only a word that names a choice counts.
import { EventEmitter, once } from 'node:events';
import { createInterface, type Interface } from 'node:readline';
import {
  acceptsPlainYes,
  type ConfirmationAnswer,
  type ConfirmationChoice,
  parseConfirmationAnswer,
  type RunConfirmation,
} from '@dod/procedures';
import { type Translated, translate } from '../../language.ts';
import { type OutputLine, writeLines } from '../../terminal-output.ts';

export interface ConfirmationPrompt {
  /** Undefined at the end of input, after a piped line that is no answer, or when `signal` aborts. */
  ask(question: RunConfirmation, signal: AbortSignal): Promise<ConfirmationAnswer | undefined>;
  /** Prints lines while the question is open, and then its choices again. */
  interject(question: RunConfirmation, lines: OutputLine[]): void;
  /** The next line, whatever it says. Undefined at the end of input. */
  readLine(): Promise<string | undefined>;
  close(): void;
}

/** Each is also a word that `parseConfirmationAnswer` accepts. */
const CHOICES_IN_CHINESE: Record<ConfirmationChoice, string> = {
  confirm: '确认',
  cancel: '取消',
  retry: '重试',
  done: '已完成',
  rollback: '回滚',
  skip: '跳过',
  continue: '继续',
  stop: '停止',
  keep: '保留',
  restart: '重新开始',
};

const translateChoice = (choice: ConfirmationChoice): Translated => translate(choice, CHOICES_IN_CHINESE[choice]);

function formatChoices(question: RunConfirmation): string {
  const choices = question.choices.map(translateChoice);
  // Only a host's rollback comes with advice on whether to stop its application first.
  if (question.kind === 'rollback' && question.ip !== undefined)
    return translate(
      '[y: as advised / stop-first / no-stop / n: leave it] ',
      '[y：按建议回滚 / 先停止再回滚 / 不停止直接回滚 / n：不回滚] ',
    );
  const shown = [`y: ${choices[0]}`, ...choices.slice(1, -1), `n: ${choices.at(-1)}`];
  return `[${(acceptsPlainYes(question) ? shown : choices).join(' / ')}] `;
}

/** `editor` is for a caller that reads other lines too, and wants them editable. */
export function createConfirmationPrompt(editor?: Interface): ConfirmationPrompt {
  const { isTTY } = process.stdin;
  const lines: string[] = [];
  let input: Interface | undefined;
  let isClosed = false;
  const emitter = new EventEmitter();

  function open(): Interface {
    return (editor ?? createInterface({ input: process.stdin, terminal: false }))
      .on('line', (line) => {
        lines.push(line);
        // An endless pipe must not fill the memory.
        if (!isTTY) input?.pause();
        emitter.emit('input');
      })
      .on('close', () => {
        isClosed = true;
        emitter.emit('input');
      });
  }
  if (isTTY || editor) input = open();

  async function nextLine(signal?: AbortSignal): Promise<string | undefined> {
    input ??= open();
    if (lines.length === 0 && !isClosed) {
      input.resume();
      await once(emitter, 'input', { signal }).catch(() => {});
    }
    return signal?.aborted ? undefined : lines.shift();
  }

  function showChoices(question: RunConfirmation): void {
    editor?.setPrompt(formatChoices(question));
    if (editor?.terminal && !isClosed) editor.prompt(true);
    else process.stderr.write(formatChoices(question));
  }

  return {
    interject(question, added) {
      if (added.length === 0) return;
      writeLines(['', ...added], process.stderr);
      showChoices(question);
    },
    async ask(question, signal) {
      // What was typed before the question appeared does not answer it.
      if (isTTY) lines.length = 0;
      for (;;) {
        showChoices(question);
        const line = await nextLine(signal);
        const answer = line === undefined ? undefined : parseConfirmationAnswer(line, question);
        if (!isTTY || line === undefined)
          process.stderr.write(`${answer ? translateChoice(answer.choice) : translate('(no answer)', '（未回答）')}\n`);
        if (answer || line === undefined || !isTTY) return answer;
      }
    },
    readLine() {
      editor?.setPrompt('> ');
      if (!isClosed) editor?.prompt();
      return nextLine();
    },
    close() {
      input?.close();
      if (input) process.stdin.destroy();
    },
  };
}
