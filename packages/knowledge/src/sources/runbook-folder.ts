import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { RunbookFolderConfig } from '@dod/config';
import type { Redact } from '@dod/observations';
import { decodeText, errorMessage } from '@dod/runtime';
import { type Document, MAX_DOCUMENT_MB } from '../document.ts';
import { parseMarkdownDocument } from './markdown.ts';

const MARKDOWN = /\.(?:md|mdx|markdown)$/i;
/** Such as `.git`, and the `..data` of a mounted ConfigMap. */
const SKIPPED = /^\.|^node_modules$/;

/** The Markdown files under a folder, or the file itself. A link is followed only if it stays within the folder. */
export async function listMarkdownFiles(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) {
    if (MARKDOWN.test(path) || /\.txt$/i.test(path)) return [path];
    throw new Error('it is not a Markdown file (.md)');
  }
  const root = join(await realpath(path), sep);
  const files: string[] = [];
  const seen = new Set([root]);
  async function walk(folder: string): Promise<void> {
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      if (SKIPPED.test(entry.name)) continue;
      const file = join(folder, entry.name);
      if (entry.isFile()) {
        if (MARKDOWN.test(file)) files.push(file);
        continue;
      }
      const real = join(await realpath(file).catch(() => ''), sep);
      if (!real.startsWith(root) || seen.has(real)) continue;
      seen.add(real);
      if ((await stat(file)).isDirectory()) await walk(file);
      else if (MARKDOWN.test(file)) files.push(file);
    }
  }
  await walk(path);
  return files.sort();
}

export async function readTextFile(file: string): Promise<string> {
  const stats = await stat(file);
  if (!stats.isFile()) throw new Error('it is not a regular file');
  if (stats.size > MAX_DOCUMENT_MB * 2 ** 20) throw new Error(`it is larger than ${MAX_DOCUMENT_MB} MB. Split it`);
  const text = decodeText(await readFile(file));
  if (text === undefined) throw new Error('it is not UTF-8 or UTF-16 text. Save it as UTF-8');
  return text;
}

interface FolderContents {
  documents: Document[];
  /** The folder or the files that could not be read, and why. */
  unread: { path: string; problem: string }[];
}

/** Never rejects. */
export async function readRunbookFolder({ path, space }: RunbookFolderConfig, redact: Redact): Promise<FolderContents> {
  const contents: FolderContents = { documents: [], unread: [] };
  const note = (file: string, error: unknown): never[] => {
    contents.unread.push({ path: file, problem: redact(`${file}: ${errorMessage(error)}`) });
    return [];
  };
  for (const source of await listMarkdownFiles(path).catch((error: unknown) => note(path, error))) {
    await readTextFile(source)
      .then((text) => contents.documents.push(parseMarkdownDocument({ source, text, space }, redact)))
      .catch((error: unknown) => note(source, error));
  }
  return contents;
}
