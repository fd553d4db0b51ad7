// Undoes escapes for the redactor, which looks for secrets in the plain text but replaces them in the original.

/** The characters from `start` up to, and not including, `end`. */
export type TextSpan = [start: number, end: number];

export interface UnescapedTextView {
  text: string;
  /** Where a span of this text is in the original. */
  toOriginal(this: void, span: TextSpan): TextSpan;
}

/** Terminal colours, also as JSON, a shell or syslog print them, and characters with no width. */
const INVISIBLE = new RegExp(
  String.raw`(?:\x1b|\\{1,4}(?:u001b|x1b|033|e)|#033|%1b|\^\[)(?:\[|%5b)[\d;]{0,40}[mK]|[\u200b-\u200d\u2060\ufeff]`,
  'gi',
);
const ESCAPE =
  /\\(?:u[\da-f]{4}|x[\da-f]{2}|[nrt"'/\\])|%[0-7][\da-f]|&(?:quot|apos|lt|gt|amp|#\d{2,3}|#x[\da-f]{2});/gi;
const NAMED_ESCAPES: Record<string, string> = {
  '\\n': '\n',
  '\\r': '\r',
  '\\t': '\t',
  '&quot;': '"',
  '&apos;': "'",
  '&lt;': '<',
  '&gt;': '>',
  '&amp;': '&',
};
/** An address inside an address inside JSON is three deep. */
const MAX_DEPTH = 3;

function decodeEscape(escaped: string): string {
  if (escaped.length === 2) return NAMED_ESCAPES[escaped] ?? escaped.charAt(1);
  const digits = escaped.replace(/^(?:\\.|%|&#x?)/i, '');
  return NAMED_ESCAPES[escaped] ?? String.fromCharCode(Number.parseInt(digits, /^&#\d/.test(escaped) ? 10 : 16));
}

/** Gives the same view when nothing matches. */
function replaceInView(view: UnescapedTextView, pattern: RegExp, decode: (match: string) => string): UnescapedTextView {
  if (view.text.search(pattern) < 0) return view;
  // After each replacement: the position in the new text, and how many characters have been removed so far.
  const positions = [0];
  const removed = [0];
  const text = view.text.replace(pattern, (match: string, at: number) => {
    const plain = decode(match);
    const total = (removed.at(-1) ?? 0) + match.length - plain.length;
    positions.push(at + match.length - total);
    removed.push(total);
    return plain;
  });
  function toPrevious(position: number): number {
    let [low, high] = [0, positions.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((positions[middle] ?? 0) <= position) low = middle;
      else high = middle - 1;
    }
    return position + (removed[low] ?? 0);
  }
  // A span leaves out invisible characters that follow it, but covers the whole of an escape that ends it.
  const toEnd = pattern === INVISIBLE ? (end: number): number => toPrevious(end - 1) + 1 : toPrevious;
  if (text.length === view.text.length) return view;
  return { text, toOriginal: ([start, end]) => view.toOriginal([toPrevious(start), toEnd(end)]) };
}

/** The text without its colours, and then with one more layer of backslash, percent and HTML escapes undone each time. */
export function listUnescapedViews(text: string): UnescapedTextView[] {
  let view = replaceInView({ text, toOriginal: (span) => span }, INVISIBLE, () => '');
  const views = [view];
  while (views.length <= MAX_DEPTH) {
    const next = replaceInView(view, ESCAPE, decodeEscape);
    if (next === view) break;
    views.push(next);
    view = next;
  }
  return views;
}
