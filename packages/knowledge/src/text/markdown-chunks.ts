// A line scanner and not a Markdown parser: it runs beside the alert path, so it must be linear and quick on any input.
import { truncateText } from '@dod/observations';

interface Chunk {
  /** From the outermost to its own. */
  headings: string[];
  text: string;
}

const CHUNK_CHARACTERS = 1500;
/** A code block stays whole up to this size. */
const LONGEST_CODE = 32_000;
const LONGEST_HEADING = 200;

type Block = { heading: string; level: number } | { text: string; isCode: boolean };

const FENCE = /^[\s>]*(?:[-*+] +|\d+[.)] +)?(`{3,}(?!.*`)|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})(?:[ \t]|(?=\p{Script=Han}))(.*)/su;
const UNDERLINE = /^(?:={3,}|-{3,})\s*$/;
const TABLE_HEAD = /^\s*\|.*\n\s*\|[-:| ]+\n/;

const toHeading = (text: string, level: number): Block => ({
  level,
  heading: truncateText(text.trim(), LONGEST_HEADING)
    .replace(/\s+#+$|`|\*\*/g, '')
    .replace(/\\(?=\W|_)/g, ''),
});

function* parseBlocks(markdown: string): Generator<Block> {
  let lines: string[] = [];
  let fence: string | undefined;
  const take = (): Block[] => {
    const text = lines.join('\n').trimEnd();
    lines = [];
    return text ? [{ text, isCode: fence !== undefined }] : [];
  };
  for (const line of markdown.split('\n')) {
    if (fence) {
      lines.push(line);
      const bare = line.replace(/^[\s>]+/, '').trimEnd();
      if (!bare.startsWith(fence) || !/^[`~]+$/.test(bare)) continue;
      yield* take();
      fence = undefined;
      continue;
    }
    const [, opening] = FENCE.exec(line.slice(0, 200)) ?? [];
    const [, marks, heading = ''] = HEADING.exec(line) ?? [];
    if (lines.length === 1 && UNDERLINE.test(line)) yield toHeading(lines.pop() ?? '', line[0] === '=' ? 1 : 2);
    else if (opening || marks || !line.trim()) {
      yield* take();
      if (marks) yield toHeading(heading, marks.length);
      if (opening) lines.push(line);
      fence = opening;
    } else lines.push(line);
  }
  yield* take();
}

/** Cuts at the end of a line, else of a sentence, else of a word. Each piece of a table gets its header. */
function* splitBlock(text: string, longest: number): Generator<string> {
  const [head = ''] = TABLE_HEAD.exec(text.slice(0, longest / 2)) ?? [];
  for (let from = 0; from < text.length; ) {
    const most = truncateText(text.slice(from, from + longest + 1), longest);
    const ends = from + most.length < text.length ? ['\n', '。', '. ', ' '].map((mark) => most.lastIndexOf(mark)) : [];
    const length = (ends.find((end) => end > longest / 4) ?? most.length - 1) + 1;
    yield (from > 0 ? head : '') + most.slice(0, length).trimEnd();
    from += length;
  }
}

/** The first heading, if it is of the top level or stands first. */
export function findMarkdownTitle(markdown: string): string | undefined {
  let isFirst = true;
  for (const block of parseBlocks(markdown)) {
    if ('heading' in block) return (isFirst || block.level === 1 ? block.heading : '') || undefined;
    isFirst = false;
  }
  return undefined;
}

/** No chunk crosses a heading, and a code block stays with the words that introduce it. */
export function* splitIntoChunks(markdown: string): Generator<Chunk> {
  let above: { heading: string; level: number }[] = [];
  let text = '';
  let endsInCode = false;
  const take = (): Chunk[] => {
    const chunks = text ? [{ headings: above.map(({ heading }) => heading).filter(Boolean), text }] : [];
    text = '';
    return chunks;
  };
  /** The latest heading, while its section is empty. An empty section is indexed by its heading. */
  let bare: (typeof above)[number] | undefined;
  for (const block of parseBlocks(markdown)) {
    if ('heading' in block) {
      if (bare && block.level <= bare.level) text = bare.heading;
      yield* take();
      above = [...above.filter(({ level }) => level < block.level), block];
      bare = block;
      continue;
    }
    bare = undefined;
    for (const piece of splitBlock(block.text, block.isCode ? LONGEST_CODE : CHUNK_CHARACTERS)) {
      if (text.length + piece.length > CHUNK_CHARACTERS && (endsInCode || !block.isCode)) yield* take();
      text += text ? `\n\n${piece}` : piece;
      endsInCode = block.isCode;
    }
  }
  if (bare) text = bare.heading;
  yield* take();
}
