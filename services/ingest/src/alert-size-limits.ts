// The limits that keep one alert event under 64 KB, whatever its sender wrote.
import type { Labels } from '@dod/alerts';
import type { Redact } from '@dod/observations';

interface SizeLimits {
  /** The longest that one value may be. */
  characters: number;
  /** The largest that the whole set may be, as JSON. */
  bytes: number;
}

export const LABEL_SIZE_LIMITS: SizeLimits = { characters: 1024, bytes: 16_000 };
export const ANNOTATION_SIZE_LIMITS: SizeLimits = { characters: 8192, bytes: 40_000 };
export const MAX_NAME_LENGTH = 200;
export const MAX_URL_LENGTH = 4096;
const MAX_ENTRIES = 200;
/** JSON spells a control character with six bytes. */
const BYTES_PER_CHARACTER = 6;
/** Redaction reads this far past a cut, so that it knows a secret which straddles it. */
const REDACTION_LOOKAHEAD = 1024;

/** These say what an alert is and whose, so they are the last to be dropped. */
const ESSENTIAL =
  /^(?:alertname|severity|cluster|(?:exported_)?(?:namespace|pod|container)|service|app|deployment|statefulset|daemonset|node|instance|host|job|job_name|team|env|environment|summary|description|runbook_url)$/;

/** Redacts a text, and cuts it to a length. */
export function redactAndTruncate(redact: Redact, text: string, characters: number, name?: string): string {
  const clean = redact(text.slice(0, characters + REDACTION_LOOKAHEAD), name);
  const isWhole = clean.length <= characters && text.length <= characters + REDACTION_LOOKAHEAD;
  return isWhole ? clean : `${clean.slice(0, characters - 1).toWellFormed()}…`;
}

function needsNoChange(redact: Redact, labels: Labels, limits: SizeLimits): boolean {
  const names = Object.keys(labels);
  let bytes = 0;
  for (const name of names) {
    const value = labels[name] ?? '';
    bytes += (name.length + value.length + 1) * BYTES_PER_CHARACTER;
    if (bytes > limits.bytes || name.length > MAX_NAME_LENGTH || value.length > limits.characters) return false;
    if (redact(name) !== name || redact(value, name) !== value) return false;
  }
  return names.length <= MAX_ENTRIES;
}

/** Redacts a set of labels or annotations. Over its budget, it keeps the essential ones and then the shortest. */
export function redactAndLimitLabels(redact: Redact, labels: Labels, limits: SizeLimits): Labels {
  if (needsNoChange(redact, labels, limits)) return labels;
  let room = limits.bytes;
  const kept = Object.entries(labels)
    .map(([name, value]) => ({ name, value, rank: ESSENTIAL.test(name) ? 0 : name.length + value.length }))
    .sort((one, other) => one.rank - other.rank)
    .slice(0, MAX_ENTRIES)
    .map(({ name, value }) => [
      redactAndTruncate(redact, name, MAX_NAME_LENGTH),
      redactAndTruncate(redact, value, limits.characters, name),
    ])
    .filter((entry) => {
      const bytes = Buffer.byteLength(JSON.stringify(entry));
      if (bytes > room) return false;
      room -= bytes;
      return true;
    });
  return Object.fromEntries(kept);
}
