import { type KubectlTableRow, parseKubectlTable } from '../table.ts';
import { splitOnce } from '../value-parsers.ts';

const measureIndent = (line: string): number => line.search(/\S/);

/** A line of `describe` text, `key: value`, and the lines indented under it. Those are only split when asked for. */
export class DescribeSection {
  readonly head: string;
  readonly key: string;
  readonly value: string;
  readonly lines: string[];
  #parts: DescribeSection[] | undefined;

  constructor(head: string, lines: string[] = []) {
    this.head = head.trim();
    [this.key, this.value] = splitOnce(head, ':');
    this.lines = lines;
  }

  get parts(): DescribeSection[] {
    if (this.#parts) return this.#parts;
    const parts: DescribeSection[] = [];
    let margin = Number.POSITIVE_INFINITY;
    for (const line of this.lines) {
      const indent = measureIndent(line);
      if (indent === -1 || indent > margin) parts.at(-1)?.lines.push(line);
      else {
        margin = indent;
        parts.push(new DescribeSection(line));
      }
    }
    this.#parts = parts;
    return parts;
  }

  /** Its value and the lines that continue it, each trimmed. */
  get items(): string[] {
    return [this.value, ...this.lines].map((line) => line.trim()).filter((line) => line !== '' && line !== '<none>');
  }

  part(key: string): DescribeSection | undefined {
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

  table(key: string): KubectlTableRow[] {
    return parseKubectlTable(this.part(key)?.lines.filter((line) => !/^\s*\(/.test(line)) ?? []);
  }
}
