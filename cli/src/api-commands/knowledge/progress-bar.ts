import { toPrintableLine } from '@dod/runtime';
import { translate } from '../../language.ts';

const WIDTH = 24;
const MAX_LABEL_LENGTH = 30;
const REDRAW_MS = 100;
/** When stderr is not a terminal the bar cannot be redrawn, so a line is printed at this interval. */
const LOG_EVERY_MS = 3000;

export interface ProgressBar {
  show(label: string, done: number, total?: number): void;
  clear(): void;
}

/** Draws on standard error, which leaves standard output to the result. */
export function createProgressBar(): ProgressBar {
  const { stderr } = process;
  let drawnAt = stderr.isTTY ? 0 : Date.now();
  return {
    show(label, done, total) {
      if (Date.now() - drawnAt < (stderr.isTTY ? REDRAW_MS : LOG_EVERY_MS)) return;
      drawnAt = Date.now();
      const filled = '#'.repeat(total ? Math.floor((WIDTH * done) / total) : 0);
      const count = total
        ? `[${filled.padEnd(WIDTH, '-')}] ${done}/${total}`
        : translate(`${done} read`, `已读取 ${done}`);
      const line = `${toPrintableLine(label).slice(-MAX_LABEL_LENGTH)} ${count}`;
      stderr.write(stderr.isTTY ? `\r${line}\x1b[K` : `${line}\n`);
    },
    clear() {
      if (stderr.isTTY) stderr.write('\r\x1b[K');
    },
  };
}
