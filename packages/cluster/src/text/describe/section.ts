import { parseTable, type Row } from '../table.ts';
import { splitAt } from '../values.ts';

const indentOf = (line: string): number => line.search(/\S/);

/** A line of `describe` text, `key: value`, and the lines indented under it. Those are only split when asked for. */
export class Section {
  readonly head: string;
  readonly key: string;
  readonly value: string;
  readonly lines: string[];
  #parts: Section[] | undefined;

  constructor(head: string, lines: string[] = []) {
    this.head = head.trim();
    [this.key, this.value] = splitAt(head, ':');
    this.lines = lines;
  }

  get parts(): Section[] {
    if (this.#parts) return this.#parts;
    const parts: Section[] = [];
    let margin = Number.POSITIVE_INFINITY;
    for (const line of this.lines) {
      const indent = indentOf(line);
      if (indent === -1 || indent > margin) parts.at(-1)?.lines.push(line);
      else {
        margin = indent;
        parts.push(new Section(line));
      }
    }
    this.#parts = parts;
    return parts;
  }

  /** Its value and the lines that continue it, each trimmed. */
  get items(): string[] {
    return [this.value, ...this.lines].map((line) => line.trim()).filter((line) => line !== '' && line !== '<none>');
  }

  part(key: string): Section | undefined {
    return this.parts.find((part) => part.key === key);
  }

  /** The whole value of a part. */
  text(key: string): string | undefined {
    return this.part(key)?.items.join('\n');
  }

  /** A part that holds `key: value` lines. */
  pairs(key: string): Record<string, string> {
    return Object.fromEntries(this.part(key)?.parts.map((part) => [part.key, part.value]) ?? []);
  }

  table(key: string): Row[] {
    return parseTable(this.part(key)?.lines.filter((line) => !/^\s*\(/.test(line)) ?? []);
  }
}
