// Splits text that arrives in pieces into prose, which is passed on at once, and spans that must be checked first.

export interface QuotedSpan {
  /** `line` opens with `>`, `quote` stands in quotation marks, and `code` in backticks or a fence. */
  kind: 'line' | 'quote' | 'code';
  /** As it was written, with its marks. */
  whole: string;
  inner: string;
}

interface Splitter {
  push(piece: string): void;
  /** Gives up waiting for what would close a span. */
  end(): void;
}

/** How each span opens, and all of it. One that is never closed ends with its line, and a fence with the text. */
const SHAPES: [QuotedSpan['kind'], opening: string, RegExp][] = [
  ['code', '```', /^`{3,}(?:[\w-]*\n)?(.*?)(?:`{3,}|$)/s],
  ['code', '`', /^`+([^`\n]*)`*/],
  ['line', '>', /^>+(.*)/],
  ['quote', '"', /^"([^"\n]*)"?/],
  ['quote', '“', /^“([^”\n]*)”?/],
  ['quote', '「', /^「([^」\n]*)」?/],
];

export function createQuotedSpanSplitter(
  onProse: (text: string) => void,
  onSpan: (span: QuotedSpan) => void,
): Splitter {
  let pending = '';
  let isLineStart = true;

  function take(length: number): string {
    const taken = pending.slice(0, length);
    pending = pending.slice(length);
    isLineStart = /\n[ \t]*$/.test(taken) || (isLineStart && /^[ \t]*$/.test(taken));
    return taken;
  }

  function drain(isLast: boolean): void {
    while (pending) {
      const shape = SHAPES.find(([kind, opening]) => pending.startsWith(opening) && (kind !== 'line' || isLineStart));
      if (!shape) {
        onProse(take(/^.[^`>"“「]*/su.exec(pending)?.[0].length ?? 1));
        continue;
      }
      const [whole = '', inner = ''] = shape[2].exec(pending) ?? [];
      if (whole.length === pending.length && !isLast) return;
      onSpan({ kind: shape[0], whole: take(whole.length), inner });
    }
  }

  return {
    push(piece) {
      pending += piece;
      drain(false);
    },
    end: () => drain(true),
  };
}
