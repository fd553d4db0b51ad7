// What keeps one notice under 64 KB, whatever its sender wrote.
import type { Labels } from '@dod/alerts';
import type { Redact } from '@dod/observations';

interface Budget {
  /** Of one value. */
  characters: number;
  /** Of the whole set, as JSON. */
  bytes: number;
}

export const LABELS: Budget = { characters: 1024, bytes: 16_000 };
export const ANNOTATIONS: Budget = { characters: 8192, bytes: 40_000 };
export const NAME_CHARACTERS = 200;
export const URL_CHARACTERS = 4096;
const ENTRIES = 200;
/** JSON spells a control character with six bytes. */
const BYTES_PER_CHARACTER = 6;
/** Redaction reads this far past a cut, so that it knows a secret which straddles it. */
const OVERHANG = 1024;

/** These say what an alert is and whose, so they are the last to be dropped. */
const ESSENTIAL =
  /^(?:alertname|severity|cluster|(?:exported_)?(?:namespace|pod|container)|service|app|deployment|statefulset|daemonset|node|instance|host|job|job_name|team|env|environment|summary|description|runbook_url)$/;

/** Redacts a text, and cuts it to a length. */
export function fitText(redact: Redact, text: string, characters: number, name?: string): string {
  const clean = redact(text.slice(0, characters + OVERHANG), name);
  const isWhole = clean.length <= characters && text.length <= characters + OVERHANG;
  return isWhole ? clean : `${clean.slice(0, characters - 1).toWellFormed()}…`;
}

/** The latest value of each name that held no secret. The alerts of one request mostly repeat each other's. */
export type Cleared = Map<string, string>;

function fitsAsItIs(redact: Redact, labels: Labels, budget: Budget, cleared: Cleared): boolean {
  const names = Object.keys(labels);
  let bytes = 0;
  for (const name of names) {
    const value = labels[name] ?? '';
    bytes += (name.length + value.length + 1) * BYTES_PER_CHARACTER;
    if (bytes > budget.bytes || name.length > NAME_CHARACTERS || value.length > budget.characters) return false;
    if (cleared.get(name) === value) continue;
    if (redact(name) !== name || redact(value, name) !== value) return false;
    cleared.set(name, value);
  }
  return names.length <= ENTRIES;
}

/** Redacts a set of labels or annotations. Over its budget, it keeps the essential ones and then the shortest. */
export function fitLabels(redact: Redact, labels: Labels, budget: Budget, cleared: Cleared): Labels {
  if (fitsAsItIs(redact, labels, budget, cleared)) return labels;
  let room = budget.bytes;
  const kept = Object.entries(labels)
    .map(([name, value]) => ({ name, value, rank: ESSENTIAL.test(name) ? 0 : name.length + value.length }))
    .sort((one, other) => one.rank - other.rank)
    .slice(0, ENTRIES)
    .map(({ name, value }) => [fitText(redact, name, NAME_CHARACTERS), fitText(redact, value, budget.characters, name)])
    .filter((entry) => {
      const bytes = Buffer.byteLength(JSON.stringify(entry));
      if (bytes > room) return false;
      room -= bytes;
      return true;
    });
  return Object.fromEntries(kept);
}
