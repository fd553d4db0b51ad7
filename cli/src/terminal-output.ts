// Everything that the commands print passes through here, so that text from an alert or a log stays text.

import { createInterface } from 'node:readline';
import { CONTROL_CHARACTERS, toPrintableLine } from '@dod/runtime';
import stringWidth from 'string-width';
import { type Translated, untranslated } from './language.ts';

const COLOURS = { bold: 1, faint: 2, red: 31, green: 32, yellow: 33 };
const MAX_CELL_WIDTH = 48;

/** The exit code of a program that Ctrl-C ended. */
export const INTERRUPTED_EXIT_CODE = 130;

/** One line of output. It has at most one style, which is applied after its text is made safe. */
export type OutputLine = '' | Translated | { text: Translated; style: keyof typeof COLOURS };

export const styleLine = (style: keyof typeof COLOURS, text: Translated): OutputLine => ({ text, style });

/** Prefixes each line of outside text, so that none of them can be mistaken for the command's own output. */
export function prefixLines(margin: string, text: string): Translated[] {
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => untranslated(margin + line));
}

/** Splitting a text into graphemes is slow, and plain ASCII needs none of it. */
const displayWidth = (text: string): number => (/[^ -~]/.test(text) ? stringWidth(text) : text.length);

export function truncateToWidth(text: string, width: number): string {
  if (text.length <= width * 4 && displayWidth(text) <= width) return text;
  let [kept, taken] = ['', 0];
  for (const { segment } of new Intl.Segmenter().segment(text.slice(0, width * 4))) {
    taken += displayWidth(segment);
    if (taken >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Columns aligned by the width that they take on screen. The last is never cut. */
export function formatTable(rows: string[][], margin = ''): Translated[] {
  const padded = rows.map((row) =>
    row.slice(0, -1).map((cell) => truncateToWidth(toPrintableLine(cell), MAX_CELL_WIDTH)),
  );
  const widths: number[] = [];
  for (const row of padded)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, displayWidth(cell));
  return padded.map((row, index) => {
    const cells = row.map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - displayWidth(cell) + 2));
    return untranslated((margin + cells.join('') + toPrintableLine(rows[index]?.at(-1) ?? '')).trimEnd());
  });
}

/** A table under its heading and above its footer, or only the line `empty` if there are no rows. */
export function formatTableOrEmptyMessage(
  heading: Translated[],
  rows: string[][],
  empty: Translated,
  footer: Translated[] = [],
): Translated[] {
  return rows.length > 0 ? [...formatTable([heading, ...rows]), ...footer] : [empty];
}

export function writeLines(lines: OutputLine[], stream: NodeJS.WriteStream = process.stdout): void {
  const colour = stream.isTTY && stream.hasColors();
  const format = (line: OutputLine): string => {
    if (typeof line === 'string') return toPrintableLine(line);
    return colour ? `\x1b[${COLOURS[line.style]}m${toPrintableLine(line.text)}\x1b[0m` : toPrintableLine(line.text);
  };
  stream.write(lines.map((line) => `${format(line)}\n`).join(''));
}

/** Prints the data with `--json`, and otherwise its lines. */
export function printResult({ json }: { json?: boolean }, data: unknown, lines: () => OutputLine[]): void {
  if (!json) return writeLines(lines());
  const escaped = JSON.stringify(data, null, 2).replace(CONTROL_CHARACTERS, (character) =>
    character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  process.stdout.write(`${escaped}\n`);
}

/** Ctrl-C and Ctrl-D mean no. */
export async function askYesNo(question: Translated): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, prompt: question });
  terminal.prompt();
  const { value } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  return /^\s*(?:y|yes|是的?|确认)\s*$/i.test(value ?? '');
}
