/** Redacted text that an investigation read. It is a function so that only the few that are quoted are ever written out. */
export interface Observation {
  /** What a reader would look up, such as `pod/cart-5d9f-x2` or `logs/cart-5d9f-x2/api`. */
  source: string;
  text(): string;
}

/** A claim that an observation holds these very words. */
export interface Quote {
  observation: Observation;
  words: string;
}

export interface Evidence {
  source: string;
  quote: string;
}

export interface EvidenceFile {
  /** The quotes that are true, each once. */
  admit(quotes: Quote[]): Evidence[];
  /** The text of every observation that was quoted, by source. */
  observations(): Record<string, string>;
}

export const LONGEST_QUOTE = 500;

/** The start of a text, never ending in half of a surrogate pair. */
export function startOf(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/\p{Cs}$/u, '');
}

export function createEvidenceFile(): EvidenceFile {
  // Objects in two namespaces may share a source name.
  const texts = new Map<string, Set<string>>();
  return {
    admit(quotes) {
      const verified = new Map<string, Evidence>();
      for (const { observation, words } of quotes) {
        const { source } = observation;
        const text = observation.text();
        const quote = startOf(words.trim(), LONGEST_QUOTE);
        if (quote === '' || !text.includes(quote)) continue;
        texts.set(source, (texts.get(source) ?? new Set<string>()).add(text));
        verified.set(`${source} ${quote}`, { source, quote });
      }
      return [...verified.values()];
    },
    observations: () => Object.fromEntries([...texts].map(([source, parts]) => [source, [...parts].join('\n\n')])),
  };
}
