import { jsonrepair } from 'jsonrepair';

const MOST_CANDIDATES = 20;
const LONGEST_REPAIR = 50_000;

/** Where the bracket at `start` closes, or -1. */
function findClosingBracket(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let index = start; index < text.length; index++) {
    const character = text[index];
    if (inString && character === '\\') index++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return index + 1;
  }
  return -1;
}

function parse(candidate: string): unknown[] {
  try {
    return [JSON.parse(candidate)];
  } catch {
    try {
      return candidate.length > LONGEST_REPAIR ? [] : [JSON.parse(jsonrepair(candidate))];
    } catch {
      return [];
    }
  }
}

/**
 * The objects and lists of objects in a text, among fences and chatter. Slips such as a trailing comma are mended. A
 * value that never closes is not, and nor is anything inside it taken: its end would be our invention.
 */
export function extractJsonValues(text: string): unknown[] {
  const values: unknown[] = [];
  const opening = /\{\s*(?:["'}]|\w+\s*:)|\[\s*[{"\]]/g;
  for (let tries = 0; tries < MOST_CANDIDATES; tries++) {
    const start = opening.exec(text)?.index;
    const end = start === undefined ? -1 : findClosingBracket(text, start);
    if (end < 0) break;
    values.push(...parse(text.slice(start, end)));
    opening.lastIndex = end;
  }
  return values;
}

/** Servers give a tool's arguments as JSON text, as an object, as JSON text encoded twice, or not at all. */
export function parseToolArguments(given: unknown): unknown {
  if (typeof given !== 'string') return given ?? {};
  const text = given.trim();
  if (text === '' || text === 'null') return {};
  const [inner] = text.startsWith('"') ? parse(text) : [];
  return extractJsonValues(typeof inner === 'string' ? inner : text)[0] ?? given;
}

/** The arguments as a server will take them back: it refuses a history that holds broken ones. */
export const toArgumentsObject = (args: unknown): object =>
  typeof args === 'object' && args !== null && !Array.isArray(args) ? args : {};
