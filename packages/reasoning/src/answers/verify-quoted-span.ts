// Which of an answer's quotes and commands may be shown.
import { auditCommand } from '@dod/command-audit';
import type { CommandAuditRules } from '@dod/config';
import type { EvidenceQuote } from '@dod/observations';
import { type QuotableObservation, verifyQuote } from '../grounding.ts';
import type { QuotedSpan } from './quoted-span-splitter.ts';

interface SpanContext {
  observed: QuotableObservation[];
  /** The conversation so far. An answer may quote it, but such a quote is not evidence. */
  said: string;
  /** The commands that the rule-based diagnosis recommends. */
  commands: string[];
  rules: CommandAuditRules;
}

/** Undefined when the span is to be left out. */
type CheckedSpan = { text: string; evidence: EvidenceQuote[] } | undefined;

const collapseSpaces = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Returns the line with and without the quotation marks, source and full stop that a model adds. */
function listQuoteVariants(line: string): string[] {
  const unsourced = line.replace(/\s(?:[([（]|[—–] )[^()[\]（—–]{1,200}[)\]）]?\.?$/, '');
  return [line, unsourced].flatMap((one) => [one, one.replace(/^[`"“.…]{1,4}|[`"”.,;…。，]{1,4}$/g, '').trim()]);
}

/** Undefined if the model invented the line. Empty if the line exists but proves nothing. */
function findEvidence(line: string, { observed, said }: SpanContext): EvidenceQuote[] | undefined {
  const holds = (text: string, words: string): boolean => collapseSpaces(text).includes(words);
  for (const quote of listQuoteVariants(collapseSpaces(line))) {
    const isRead = ({ raw, summary, asked = '' }: QuotableObservation): boolean =>
      (holds(summary, quote) || holds(raw, quote)) && !holds(asked, quote);
    const holders = observed.filter(isRead);
    const found = verifyQuote({ source: '', quote }, holders);
    if (found) return [{ source: found.observation.source, quote: found.words }];
    if (holders.length > 0 || holds(said, quote)) return [];
  }
  return undefined;
}

export function verifyQuotedSpan({ kind, whole, inner }: QuotedSpan, known: SpanContext): CheckedSpan {
  const words = inner.trim();
  const isCommand = (): boolean =>
    known.commands.includes(words) || auditCommand(words, known.rules).verdict === 'allow';
  // One word in backticks is a name, and a short phrase in quotation marks is not a citation.
  const isTerm = {
    line: !words,
    code: !/\s/.test(words),
    quote: words.length < 16 && !/\p{Script=Han}{7}/u.test(words),
  }[kind];
  if (isTerm || (kind !== 'line' && isCommand())) return { text: whole, evidence: [] };

  const lines = words.split('\n').filter((line) => line.trim());
  const evidence = lines.map((line) => findEvidence(line, known));
  if (evidence.includes(undefined)) return undefined;
  // A log can hold a command, so what was only observed is never shown as something to paste.
  const asQuote = whole.includes('\n') ? lines.map((line) => `> ${line}`).join('\n') : `"${words}"`;
  return { text: kind === 'code' ? asQuote : whole, evidence: evidence.flatMap((some) => some ?? []) };
}
