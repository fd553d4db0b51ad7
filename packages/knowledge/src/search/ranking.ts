// BM25 over the concepts of a query, scaled by the best score that the query could get.
import { sum } from '@dod/runtime';
import type { DocumentKind } from '../document.ts';
import type { ChunkCandidate, TermCondition } from './chunk-index.ts';
import { MARKER_TERM_PREFIXES } from './index-entries.ts';
import type { QueryConcept } from './query-concepts.ts';

/** A concept that some passage contains. Its `mass` is its weight multiplied by its rarity. */
interface WeightedConcept {
  forms: { terms: string[]; worth: number }[];
  mass: number;
}

interface WeightedQuery {
  /** The heaviest first. */
  concepts: WeightedConcept[];
  /** The mass of all concepts, including those that no passage contains. */
  total: number;
  /** A passage that holds less mass than this does not match. */
  needed: number;
}

const SYNONYM_WORTH = 0.85;
const USUAL_LENGTH = 80;
/** Only this many concepts select candidates, because the condition grows exponentially. All count in the score. */
const MAX_SELECTING_CONCEPTS = 8;
/** A team's own pages come before general advice and old incidents. */
const PRIORS: Record<DocumentKind, number> = { file: 1, confluence: 1, learned: 1, incident: 0.8, 'built-in': 0.7 };

/** General advice has the words of many questions that it does not answer, so it must hold more of them. */
const BUILT_IN_BAR = 1.75;

/** `share` is how much of the question a passage must hold. Of a long one, two rare words or one identifier are enough. */
export function weighConcepts(all: QueryConcept[], counts: Map<string, number>, share: number): WeightedQuery {
  const chunks = counts.get(MARKER_TERM_PREFIXES.every) ?? 0;
  const rarity = (count: number): number => Math.log(1 + (chunks + 1) / (Math.min(count, chunks) + 0.5));
  const countOf = (terms: string[]): number => Math.min(...terms.map((term) => counts.get(term) ?? 0));
  const weighed = all.map(({ forms: variants, weight, weightIfUnknown }) => {
    const forms = variants
      .map((terms, index) => ({ terms, worth: index === 0 ? 1 : SYNONYM_WORTH }))
      .filter(({ terms }) => countOf(terms) > 0);
    const count = sum(forms.map(({ terms }) => countOf(terms)));
    return { forms, mass: count > 0 ? weight * rarity(count) : weightIfUnknown * rarity(1) };
  });
  const total = sum(weighed.map(({ mass }) => mass));
  const concepts = weighed.filter(({ forms }) => forms.length > 0).sort((one, other) => other.mass - one.mass);
  return { concepts, total, needed: share * Math.min(total, 5 * rarity(1)) };
}

const containsConcept = ({ forms }: WeightedConcept, mark = (term: string): string => term): TermCondition => ({
  any: forms.map(({ terms }) => ({ all: terms.map(mark) })),
});

/** Builds the condition that a chunk contains concepts whose masses add up to at least `mass`. */
function atLeast([first, ...rest]: WeightedConcept[], mass: number): TermCondition {
  if (!first) return MARKER_TERM_PREFIXES.every;
  const withFirst =
    first.mass >= mass ? containsConcept(first) : { all: [containsConcept(first), atLeast(rest, mass - first.mass)] };
  return sum(rest.map((concept) => concept.mass)) >= mass ? { any: [withFirst, atLeast(rest, mass)] } : withFirst;
}

/** Returns rounds of ever looser conditions, so that a search need not read every chunk with a common word. */
export function buildSearchRounds({ concepts: all, needed }: WeightedQuery): TermCondition[][] {
  const concepts = all.slice(0, MAX_SELECTING_CONCEPTS);
  const mass = sum(concepts.map((concept) => concept.mass));
  if (concepts.length === 0 || sum(all.map((concept) => concept.mass)) < needed) return [];
  const least = Math.min(mass * 0.99, needed);
  const wider = [...[0.7 * mass, 0.45 * mass].filter((one) => one > 1.15 * least), least];
  const whole = [
    { all: concepts.map((concept) => containsConcept(concept, MARKER_TERM_PREFIXES.heading)) },
    { all: concepts.map((one) => containsConcept(one)) },
  ];
  return [whole, ...(concepts.length > 1 ? wider.map((one) => [atLeast(concepts, one)]) : [])];
}

export const listQueryTerms = ({ concepts }: WeightedQuery): string[] =>
  concepts.flatMap(({ forms }) => forms.flatMap(({ terms }) => [...terms, ...terms.map(MARKER_TERM_PREFIXES.heading)]));

/** From 0 to 1, and 0 for a chunk that holds too little of the question. */
export function scoreChunk(chunk: ChunkCandidate, { concepts, total, needed }: WeightedQuery): number {
  const { terms: held, length, kind } = chunk;
  const saturation = 0.5 + (0.5 * length) / USUAL_LENGTH;
  const timesOf = (term: string): number =>
    (held.get(term) ?? 0) + (held.has(MARKER_TERM_PREFIXES.heading(term)) ? 1 : 0);
  let [mass, score] = [0, 0];
  for (const concept of concepts) {
    const strengths = concept.forms.map(({ terms, worth }) => {
      const times = Math.min(...terms.map(timesOf));
      return times && worth * (0.35 + (0.65 * times) / (times + saturation));
    });
    const strength = Math.max(...strengths);
    mass += strength > 0 ? concept.mass : 0;
    score += strength * concept.mass;
  }
  return mass >= needed * (kind === 'built-in' ? BUILT_IN_BAR : 1) ? score / total : 0;
}

export interface ScoredChunk {
  candidate: ChunkCandidate;
  score: number;
}

/** The best first. Each further passage under one title counts for less, so that one page cannot fill the list. */
export function rankChunks(scored: ScoredChunk[]): ScoredChunk[] {
  const best = (one: ScoredChunk, other: ScoredChunk): number =>
    other.score - one.score || one.candidate.id - other.candidate.id;
  const seen = new Map<string, number>();
  return scored
    .filter(({ score }) => score > 0)
    .sort(best)
    .map(({ candidate, score }) => {
      const before = seen.get(candidate.title) ?? 0;
      seen.set(candidate.title, before + 1);
      return { candidate, score: (score * PRIORS[candidate.kind]) / (1 + 0.3 * Math.min(before, 3)) };
    })
    .sort(best);
}
