import { truncateText } from '@dod/observations';

/** About 500 tokens, so that several fit a context of 8k. */
export const MAX_SUMMARY_CHARS = 2000;
const LONGEST_LINE = 400;
const NOTE_ROOM = 70;

/** As many lines as fit, in order, each cut to a length that leaves room for others. It says what it left out. */
export function fitLinesIntoSummary(lines: string[]): string {
  if (lines.reduce((sum, line) => sum + line.length + 1, 0) <= MAX_SUMMARY_CHARS) return lines.join('\n');
  const kept: string[] = [];
  let room = MAX_SUMMARY_CHARS - NOTE_ROOM;
  for (const line of lines) {
    const start = truncateText(line, Math.max(LONGEST_LINE, Math.floor(MAX_SUMMARY_CHARS / lines.length) - NOTE_ROOM));
    room -= start.length + 1;
    if (room < 0) break;
    kept.push(start);
  }
  const left = lines.length - kept.length;
  return [...kept, `(${left > 0 ? `${left} more lines` : 'the rest'} in read_context_archive)`].join('\n');
}
