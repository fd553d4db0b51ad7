// Secrets that are known from elsewhere, as when a log prints the value of its pod's DB_PASSWORD with no name beside it.
import type { Redact } from './redact.ts';

const MAX_KNOWN_SECRETS = 10_000;
const RUNS = /[A-Za-z\d]+/g;
const PLACEHOLDER = /^\[redacted:[\da-f]{8}\]$/;

/** A password such as `postgres` is also a word that a diagnosis needs. */
const isDistinct = (secret: string): boolean =>
  secret.length >= 8 && secret.length <= 512 && /[a-z]/i.test(secret) && (/\d/.test(secret) || secret.length >= 16);

/** Wraps a redactor so that a value once redacted by its name is also redacted wherever it appears later. */
export function withRememberedSecrets(redact: Redact): Redact {
  // By the longest run of letters and digits in each, so that a text is scanned once however many there are.
  const known = new Map<string, Map<string, string>>();
  let count = 0;

  function remember(secret: string, placeholder: string): void {
    const run = (secret.match(RUNS) ?? []).reduce((longest, one) => (one.length > longest.length ? one : longest), '');
    if (known.get(run)?.has(secret)) return;
    // Clearing is safe: a pod is read before its log, so secrets still in use are learnt again.
    if (++count % MAX_KNOWN_SECRETS === 0) known.clear();
    known.set(run, (known.get(run) ?? new Map<string, string>()).set(secret, placeholder));
  }

  return (text, name) => {
    let result = redact(text, name);
    if (name && result !== text && PLACEHOLDER.test(result) && isDistinct(text)) remember(text, result);
    if (known.size === 0) return result;
    const runs = new Set(result.match(RUNS)?.filter((run) => known.has(run)));
    const found = [...runs].flatMap((run) => [...(known.get(run) ?? [])]);
    for (const [secret, placeholder] of found.sort(([one], [other]) => other.length - one.length))
      result = result.replaceAll(secret, placeholder);
    return result;
  };
}
