// Everything that the commands print passes through here, so that text from an alert or a log stays text.
import { createInterface } from 'node:readline';
import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';

/** Control characters, and those that reorder or break a line. */
const UNSAFE = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const COLOURS = { bold: 1, faint: 2, red: 31, green: 32, yellow: 33 };
const WIDEST_CELL = 48;

/** The exit code of a program that Ctrl-C ended. */
export const INTERRUPTED = 130;

/** One line of output. It has at most one style, which is applied after its text is made safe. */
export type Line = string | { text: string; style: keyof typeof COLOURS };

export const styled = (style: keyof typeof COLOURS, text: string): Line => ({ text, style });

export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(UNSAFE, (character) => (/\s/.test(character) ? ' ' : '\ufffd'));
}

/** Each line of a text behind a margin, so that none of them can pass for ours. */
export function behind(margin: string, text: string): string[] {
  return text
    .trimEnd()
    .split(/\r?\n/)
    .map((line) => margin + line);
}

/** Splitting a text into graphemes is slow, and plain ASCII needs none of it. */
const widthOf = (text: string): number => (/[^ -~]/.test(text) ? stringWidth(text) : text.length);

export function clip(text: string, width: number): string {
  if (text.length <= width * 4 && widthOf(text) <= width) return text;
  let [kept, taken] = ['', 0];
  for (const { segment } of new Intl.Segmenter().segment(text.slice(0, width * 4))) {
    taken += widthOf(segment);
    if (taken >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Columns aligned by the width that they take on screen. The last is never cut. */
export function table(rows: string[][], margin = ''): string[] {
  const padded = rows.map((row) => row.slice(0, -1).map((cell) => clip(printable(cell), WIDEST_CELL)));
  const widths: number[] = [];
  for (const row of padded)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  return padded.map((row, index) => {
    const cells = row.map((cell, column) => cell + ' '.repeat((widths[column] ?? 0) - widthOf(cell) + 2));
    return (margin + cells.join('') + printable(rows[index]?.at(-1) ?? '')).trimEnd();
  });
}

export function write(lines: Line[], stream: NodeJS.WriteStream = process.stdout): void {
  const colour = stream.isTTY && stream.hasColors();
  const format = (line: Line): string => {
    if (typeof line === 'string') return printable(line);
    return colour ? `\x1b[${COLOURS[line.style]}m${printable(line.text)}\x1b[0m` : printable(line.text);
  };
  stream.write(lines.map((line) => `${format(line)}\n`).join(''));
}

/** Prints the data with `--json`, and otherwise its lines. */
export function print({ json }: { json?: boolean }, data: unknown, lines: () => Line[]): void {
  if (!json) return write(lines());
  const escaped = JSON.stringify(data, null, 2).replace(UNSAFE, (character) =>
    character === '\n' ? character : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  process.stdout.write(`${escaped}\n`);
}

/** Ctrl-C and Ctrl-D mean no. */
export async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, prompt: question });
  terminal.prompt();
  const { value } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  return /^\s*y(?:es)?\s*$/i.test(value ?? '');
}
