/** At most `most` UTF-16 units, which no way of counting characters exceeds. */
export function clip(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

function head(text: string, bytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(bytes)).read);
}

export function clipBytes(text: string, most: number): string {
  return Buffer.byteLength(text) > most ? `${head(text, most - Buffer.byteLength('…'))}…` : text;
}

/** Parts of at most `bytes` each, which end at a line break where there is one in their second half. */
export function splitText(text: string, bytes: number): string[] {
  const parts: string[] = [];
  for (let rest = text; rest !== ''; ) {
    const most = head(rest, bytes);
    const lineEnd = most.lastIndexOf('\n') + 1;
    const part = most.length < rest.length && lineEnd > most.length / 2 ? most.slice(0, lineEnd) : most;
    parts.push(part);
    rest = rest.slice(part.length);
  }
  return parts.filter((part) => part.trim() !== '');
}

/** Joins a few lines within `most` units. The longest give way first, so that one long line never hides the others. */
export function fitLines(lines: string[], most: number): string {
  let room = most - (lines.length - 1);
  let share = room;
  for (const [index, length] of lines
    .map((line) => line.length)
    .sort((a, b) => a - b)
    .entries()) {
    share = Math.floor(room / (lines.length - index));
    if (length > share) break;
    room -= length;
  }
  return lines.map((line) => clip(line, share)).join('\n');
}
