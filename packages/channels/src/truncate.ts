/** Cuts a text to `max` UTF-16 units, which is within `max` however a chat counts characters. */
export function truncate(text: string, max: number): string {
  return text.length > max ? `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

function takeBytes(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

export function truncateBytes(text: string, max: number): string {
  return Buffer.byteLength(text) > max ? `${takeBytes(text, max - Buffer.byteLength('…'))}…` : text;
}

/** Parts of at most `bytes` each, which end at a line break where there is one in their second half. */
export function splitTextByBytes(text: string, bytes: number): string[] {
  const parts: string[] = [];
  for (let rest = text; rest !== ''; ) {
    const max = takeBytes(rest, bytes);
    const lineEnd = max.lastIndexOf('\n') + 1;
    const part = max.length < rest.length && lineEnd > max.length / 2 ? max.slice(0, lineEnd) : max;
    parts.push(part);
    rest = rest.slice(part.length);
  }
  return parts.filter((part) => part.trim() !== '');
}

/** Joins lines within `max` units. The longest are cut first, so that one long line never hides the others. */
export function joinLinesWithinLimit(lines: string[], max: number): string {
  let room = max - (lines.length - 1);
  let share = room;
  for (const [index, length] of lines
    .map((line) => line.length)
    .sort((a, b) => a - b)
    .entries()) {
    share = Math.floor(room / (lines.length - index));
    if (length > share) break;
    room -= length;
  }
  return lines.map((line) => truncate(line, share)).join('\n');
}
