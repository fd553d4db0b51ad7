/** Two incidents with at least this score count as similar. */
export const SIMILARITY_THRESHOLD = 0.8;

/** What an incident is compared by. */
export interface IncidentTraits {
  cluster: string;
  namespace: string | null;
  /** Its workload, node or service. */
  name: string;
  alertName: string;
  cause: string | null;
  rootCause: string | null;
  /** The cause is only a guess, so sharing it shows nothing. */
  isGuess?: boolean;
}

/** Causes that only say that a program failed. Two of these are alike if the program said the same. */
const OPEN_ENDED = new Set([
  'app-error',
  'exits-immediately',
  'hook-failed',
  'job-failed',
  'requests-failing',
  'start-failed',
]);
const SEVERITY_WORDS = new Set(['critical', 'warning', 'info', 'page', 'alert']);
/** A word, a part of a CamelCase name, or two Chinese characters. Anything with a digit differs from time to time. */
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|(?=(\p{Script=Han}{2}))./gu;

function extractWords(text: string, without: Set<string>): Set<string> {
  const plain = text.replace(/\w+/g, (token) => (/\d/.test(token) && !/^[A-Z]/.test(token) ? ' ' : token));
  const words = [...plain.matchAll(WORD)].map(([word, pair]) => (pair ?? word).toLowerCase());
  return new Set(words.filter((word) => !without.has(word)));
}

/** Dice's coefficient. */
function overlap(one: Set<string>, other: Set<string>): number {
  return one.size + other.size === 0
    ? 1
    : (2 * [...one].filter((word) => other.has(word)).length) / (one.size + other.size);
}

/** The traits, made ready for many comparisons. */
export interface SimilarityProfile extends IncidentTraits {
  /** The name without its ordinal, so that redis-1 is like redis-2. */
  family: string;
  alertWords: Set<string>;
  causeWords: Set<string>;
}

export function buildSimilarityProfile(traits: IncidentTraits): SimilarityProfile {
  const { name, namespace, alertName, rootCause } = traits;
  const cause = traits.cause === 'unknown' ? null : traits.cause;
  const sentence = rootCause ?? '';
  // Our own words come first and are the same each time. The program's follow a colon or a quotation mark.
  const distinctivePart = OPEN_ENDED.has(cause ?? '') ? sentence.slice(sentence.search(/[:："“]/) + 1) : sentence;
  return {
    ...traits,
    cause,
    family: name.replace(/(?<![-_.\d])[-_.\d]+$/, '') || name,
    alertWords: extractWords(alertName, SEVERITY_WORDS),
    causeWords: extractWords(distinctivePart, extractWords(`${namespace ?? ''} ${name}`, new Set())),
  };
}

function scoreNameMatch(one: SimilarityProfile, other: SimilarityProfile): number {
  // Every team has its redis and its api, so a name means something only within a namespace.
  if (one.family !== other.family || one.namespace !== other.namespace) return 0;
  const differences = (['name', 'cluster'] as const).filter((key) => one[key] !== other[key]);
  return 1 - 0.08 * differences.length;
}

/** From 0 to 1. Where both causes are known they decide, since one alert has many causes and one cause many alerts. */
export function scoreSimilarity(one: SimilarityProfile, other: SimilarityProfile): number {
  const near = scoreNameMatch(one, other);
  const alert = overlap(one.alertWords, other.alertWords);
  const rounded = (score: number): number => Math.round(score * 100) / 100;
  const withoutCause = rounded(0.45 * alert + 0.45 * near);
  if (one.cause === null || other.cause === null) return withoutCause;
  if (one.cause !== other.cause) return rounded(0.2 * alert + 0.3 * near);
  const text = overlap(one.causeWords, other.causeWords);
  const isSameFailure = !OPEN_ENDED.has(one.cause) || text >= 0.6;
  if (isSameFailure && (one.isGuess || other.isGuess)) return withoutCause;
  return rounded((isSameFailure ? 0.8 : 0.5) + 0.07 * text + 0.11 * near + 0.02 * alert);
}
