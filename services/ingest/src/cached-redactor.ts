import type { Redact } from '@dod/observations';

const MAX_ENTRIES = 1000;
const MAX_TEXT_LENGTH = 1024;

/**
 * Skips a text that has lately been found to hold no secret, since alerts mostly repeat each other's. It keeps the
 * latest such text of each name, and the texts that had no name.
 */
export function createCachedRedactor(redact: Redact): Redact {
  const latestByName = new Map<string, string>();
  const unnamed = new Set<string>();
  return (text, name) => {
    if (name === undefined ? unnamed.has(text) : latestByName.get(name) === text) return text;
    const redacted = redact(text, name);
    if (redacted !== text || text.length + (name?.length ?? 0) > MAX_TEXT_LENGTH) return redacted;
    const cache = name === undefined ? unnamed.add(text) : latestByName.set(name, text);
    if (cache.size > MAX_ENTRIES) cache.clear();
    return text;
  };
}
