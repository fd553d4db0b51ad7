// Reads the manual's Markdown, and the examples in it.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { fromMarkdown } from 'mdast-util-from-markdown';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

const listMarkdown = (folder: string): string[] =>
  readdirSync(ROOT + folder).flatMap((name) => (name.endsWith('.md') ? folder + name : []));

export const GUIDES = listMarkdown('docs/guides/');
export const PAGES = [...['', 'docs/', 'docs/reference/'].flatMap(listMarkdown), ...GUIDES];

export const readPage = (page: string): string => readFileSync(ROOT + page, 'utf8');

export interface MarkdownNode {
  type: string;
  value?: string;
  url?: string;
  lang?: string | null;
  children?: MarkdownNode[];
}

export const flatten = (node: MarkdownNode): MarkdownNode[] => [node, ...(node.children ?? []).flatMap(flatten)];

export const listNodes = (page: string): MarkdownNode[] => flatten(fromMarkdown(readPage(page)));

export const listBlocks = (page: string, language: string): string[] =>
  listNodes(page).flatMap(({ type, lang, value = '' }) => (type === 'code' && lang === language ? value : []));

/** The commands of a page's `console` blocks, each with the lines that it is shown to print. */
export function listTranscripts(page: string): { command: string; output: string[] }[] {
  return listBlocks(page, 'console')
    .flatMap((block) => block.split(/^\$ /m).slice(1))
    .map((entry) => {
      const [command = '', ...output] = entry.trimEnd().split('\n');
      return { command, output };
    });
}

/** The arguments that a line of shell gives to `dod`, if it calls it. */
export function findDodArguments(line: string): string[] | undefined {
  const [, rest] = /(?:^|; |\$\(|-- |=\S+ )dod (.*?)(?:\s+[>#].*|\))?$/.exec(line.trim()) ?? [];
  return rest?.match(/'[^']*'|"[^"]*"|\S+/g)?.map((word) => word.replace(/^(['"])(.*)\1$/, '$2'));
}
