import { findFatalLine, getMainLine, groupByTemplate, type LogTemplate, summarizeLastEntry } from '@dod/logs';
import { truncateText } from '@dod/observations';
import type { ToolOutput, ToolOutputSummary } from '../tool.ts';
import { fitLinesIntoSummary } from './fit-lines.ts';

const MOST_TROUBLES = 6;
const MOST_ORDINARY = 3;
const LONGEST_LINE = 300;

function severityRank({ latest: { head, rootCause: root } }: LogTemplate): number {
  if (root || head.level === 'fatal' || head.level === 'error') return 2;
  return head.level === 'warning' ? 1 : 0;
}

/** A log, oldest line first: the failure at its end, then errors and warnings with their repeats folded, then the rest. */
export function summarizeLog(raw: string): ToolOutputSummary {
  const log = { lines: raw.split('\n').filter((line) => line.trim() !== '') };
  if (log.lines.length === 0) return { summary: 'No log lines.' };
  const templates = groupByTemplate(log);
  const problems = templates.filter(severityRank).sort((one, other) => severityRank(other) - severityRank(one));
  const chosen = [
    ...problems.slice(0, MOST_TROUBLES),
    ...templates.filter((template) => !severityRank(template)).slice(0, MOST_ORDINARY),
  ];
  const counts = new Map(templates.map(({ latest, count }) => [getMainLine(latest).raw, count]));
  const fatal = findFatalLine(log);
  const last = summarizeLastEntry(log);
  const lines = [fatal, ...chosen.map(({ latest }) => getMainLine(latest)), last].filter((line) => line !== undefined);
  const shown = [...new Map(lines.map((line) => [line.raw, line])).values()].map((line) => {
    // The message of a structured line is shorter, and can be quoted if the line holds it as it is.
    const text = line.raw.length > LONGEST_LINE && line.raw.includes(line.message) ? line.message : line.raw;
    const count = counts.get(line.raw) ?? 1;
    return { count, isLast: line.raw === last?.raw, line: truncateText(text.trim(), LONGEST_LINE) };
  });
  return {
    structured: { lines: log.lines.length, patterns: templates.length, shown },
    summary: fitLinesIntoSummary([
      `${log.lines.length} lines, ${templates.length} patterns, ${problems.length} of them errors or warnings`,
      ...shown.map(({ count, isLast, line }) => `(x${count}${isLast ? ', last' : ''}) ${line}`),
    ]),
  };
}

/** How many lines a log store is asked for. */
export const MAX_LOG_QUERY_LINES = 500;

/** What a log store found, oldest first. `gap` says what it could not search. */
export function toLogToolOutput(source: string, lines: string[], gap?: string): ToolOutput {
  const notes = [
    gap,
    lines.length >= MAX_LOG_QUERY_LINES && `Only the newest ${MAX_LOG_QUERY_LINES} were read.`,
  ].filter(Boolean);
  return {
    source,
    raw: lines.join('\n'),
    digest(raw) {
      const { summary, structured } = summarizeLog(raw);
      return { structured, summary: [...notes, summary].join('\n') };
    },
  };
}
