/** Redacted text that an investigation read. It is a function so that only the few that are quoted are ever written out. */
export interface Observation {
  /** What a reader would look up, such as `pod/cart-5d9f-x2` or `logs/cart-5d9f-x2/api`. */
  source: string;
  text(): string;
}

/** Words that are claimed to appear in an observation, and are not yet verified. */
export interface UnverifiedQuote {
  observation: Observation;
  words: string;
}

export interface EvidenceQuote {
  source: string;
  quote: string;
}

export interface QuoteVerifier {
  /** Returns the quotes that really appear in their observations, without duplicates. */
  verifyQuotes(quotes: UnverifiedQuote[]): EvidenceQuote[];
  /** The text of every observation that was quoted, by source. */
  observations(): Record<string, string>;
}

export const MAX_QUOTE_LENGTH = 500;

/** Cuts a text to a length, without splitting a surrogate pair. */
export function truncateText(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/\p{Cs}$/u, '');
}

/** Cuts out the middle, because the end of a log matters most, and the start of other output. */
export function truncateMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  return `${text.slice(0, half)}\n(${text.length - 2 * half} characters left out)\n${text.slice(-half)}`.toWellFormed();
}

export function createQuoteVerifier(): QuoteVerifier {
  // Objects in two namespaces may share a source name.
  const texts = new Map<string, Set<string>>();
  return {
    verifyQuotes(quotes) {
      const verified = new Map<string, EvidenceQuote>();
      for (const { observation, words } of quotes) {
        const { source } = observation;
        const text = observation.text();
        const quote = truncateText(words.trim(), MAX_QUOTE_LENGTH);
        if (quote === '' || !text.includes(quote)) continue;
        texts.set(source, (texts.get(source) ?? new Set<string>()).add(text));
        verified.set(`${source} ${quote}`, { source, quote });
      }
      return [...verified.values()];
    },
    observations: () => Object.fromEntries([...texts].map(([source, parts]) => [source, [...parts].join('\n\n')])),
  };
}
