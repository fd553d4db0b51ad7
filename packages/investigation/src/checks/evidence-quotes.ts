import type { WithObservation } from '@dod/cluster';
import { type LogLine, listSourceLines } from '@dod/logs';
import { MAX_QUOTE_LENGTH, type UnverifiedQuote } from '@dod/observations';
import type { CallError } from '../types/index.ts';

/** Makes evidence from pieces of an observation's text, skipping those that are missing. */
export function quoteEvidence(
  from: WithObservation | undefined,
  ...words: (string | null | undefined)[]
): UnverifiedQuote[] {
  return words.flatMap((one) => (from && one ? [{ observation: from.observation, words: one }] : []));
}

const MESSAGE_TAIL_LENGTH = 200;

/** A long line is quoted by its start. Its reason often lies beyond that: at the end of the message, or in a field. */
function findExcerptsPastStart({ raw, message, subjects = [] }: LogLine): string[] {
  const start = raw.trim().slice(0, MAX_QUOTE_LENGTH);
  const ending = message.slice(-MESSAGE_TAIL_LENGTH).replace(/^\p{Cs}/u, '');
  const values = subjects.map((pair) => pair.slice(pair.indexOf('=') + 1));
  return [ending, ...values].filter((words) => !start.includes(words) && raw.includes(words)).slice(0, 2);
}

/** Quotes each log line that a multi-line message was assembled from. */
export const quoteLogLine = (from: WithObservation | undefined, line: LogLine | undefined): UnverifiedQuote[] =>
  (line ? listSourceLines(line) : []).flatMap((part) => quoteEvidence(from, part.raw, ...findExcerptsPastStart(part)));

export const quoteCallErrors = (callErrors: CallError[]): UnverifiedQuote[] =>
  callErrors.slice(0, 2).flatMap(({ log, line }) => quoteEvidence(log, line));
