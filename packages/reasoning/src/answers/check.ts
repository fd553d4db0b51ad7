// Which of an answer's quotes and commands may be shown.
import { auditCommand } from '@dod/command-audit';
import type { CommandRules } from '@dod/config';
import type { Evidence } from '@dod/observations';
import { groundQuote, type Quotable } from '../grounding.ts';
import type { Span } from './spans.ts';

interface Known {
  observed: Quotable[];
  /** The conversation so far. An answer may quote it, but such a quote is not evidence. */
  said: string;
  /** The commands that the rule-based diagnosis recommends. */
  commands: string[];
  rules: CommandRules;
}

/** Undefined when the span is to be left out. */
type Checked = { text: string; evidence: Evidence[] } | undefined;

const folded = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Returns the line with and without the quotation marks, source and full stop that a model adds. */
function readingsOf(line: string): string[] {
  const unsourced = line.replace(/\s(?:[([（]|[—–] )[^()[\]（—–]{1,200}[)\]）]?\.?$/, '');
  return [line, unsourced].flatMap((one) => [one, one.replace(/^[`"“.…]{1,4}|[`"”.,;…。，]{1,4}$/g, '').trim()]);
}

/** Undefined if the model invented the line. Empty if the line exists but proves nothing. */
function evidenceFor(line: string, { observed, said }: Known): Evidence[] | undefined {
  const holds = (text: string, words: string): boolean => folded(text).includes(words);
  for (const quote of readingsOf(folded(line))) {
    const isRead = ({ raw, summary, asked = '' }: Quotable): boolean =>
      (holds(summary, quote) || holds(raw, quote)) && !holds(asked, quote);
    const holders = observed.filter(isRead);
    const found = groundQuote({ source: '', quote }, holders);
    if (found) return [{ source: found.observation.source, quote: found.words }];
    if (holders.length > 0 || holds(said, quote)) return [];
  }
  return undefined;
}

export function checkSpan({ kind, whole, inner }: Span, known: Known): Checked {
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
  const evidence = lines.map((line) => evidenceFor(line, known));
  if (evidence.includes(undefined)) return undefined;
  // A log can hold a command, so what was only observed is never shown as something to paste.
  const asQuote = whole.includes('\n') ? lines.map((line) => `> ${line}`).join('\n') : `"${words}"`;
  return { text: kind === 'code' ? asQuote : whole, evidence: evidence.flatMap((some) => some ?? []) };
}
