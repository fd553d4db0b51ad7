import { hostname } from 'node:os';
import { resolve } from 'node:path';
import type { KnowledgeAdded, KnowledgeDocument } from '@dod/console';
import { batchesOf, listMarkdown, readText } from '@dod/knowledge';
import { messageOf } from '@dod/runtime';
import { print, write } from '../../terminal.ts';
import { type Api, connect, type Options } from '../client.ts';
import { type ProgressBar, progressBar } from './progress.ts';

export interface Added extends KnowledgeAdded {
  origin: string;
  removed: number;
}

/** The origins of what this machine added begin so, and end with the path. */
export const ADDED_HERE = `added:${hostname()}:`;

const REMOVED_AT_ONCE = 500;

export async function removeAll(api: Api, documents: KnowledgeDocument[]): Promise<number> {
  let removed = 0;
  for (let from = 0; from < documents.length; from += REMOVED_AT_ONCE) {
    const ids = documents.slice(from, from + REMOVED_AT_ONCE).map(({ id }) => id);
    removed += (await api.post<{ removed: number }>('/knowledge/documents/remove', { ids })).removed;
  }
  return removed;
}

/** Makes the index hold what the folder holds now. A file that cannot be read keeps its earlier version. */
export async function addPath(api: Api, path: string, given: string | undefined, bar: ProgressBar): Promise<Added> {
  const files = await listMarkdown(path).catch((error: unknown) => {
    throw new Error(`Cannot add ${path}: ${messageOf(error)}.`);
  });
  const origin = ADDED_HERE + path;
  const { items: held } = await api.all<KnowledgeDocument>('/knowledge/documents', { under: path });
  const before = held.filter((one) => one.origin.startsWith(ADDED_HERE));
  if (files.length + before.length === 0) throw new Error(`${path} holds no Markdown files (.md).`);

  const added: Added = { origin, indexed: 0, unchanged: 0, chunks: 0, removed: 0, problems: [] };
  async function* read(): AsyncGenerator<{ source: string; text: string }> {
    for (const source of files) {
      const text = await readText(source).catch(
        (error: unknown) => void added.problems.push(`${source}: ${messageOf(error)}`),
      );
      if (text !== undefined) yield { source, text };
    }
  }
  const folder = origin.slice('added:'.length);
  // Unless a space is given, a known file stays in its own, and a new one joins the others.
  const spaces = new Map(before.map(({ source, space }) => [source, space]));
  const usualSpace = before.find((one) => one.origin === origin)?.space;
  let done = 0;
  bar.show(path, done, files.length);
  for await (const documents of batchesOf(read(), ({ text }) => text.length)) {
    const some = await api.post<KnowledgeAdded>('/knowledge/documents', {
      documents: documents.map((one) => ({ ...one, space: given ?? spaces.get(one.source) ?? usualSpace })),
      folder,
    });
    for (const key of ['indexed', 'unchanged', 'chunks'] as const) added[key] += some[key];
    added.problems.push(...some.problems);
    done += documents.length;
    bar.show(path, done, files.length);
  }
  const present = new Set(files);
  const gone = before.filter((one) => one.origin === origin && !present.has(one.source));
  added.removed = await removeAll(api, gone);
  return added;
}

/** The rest was done, and yet a script should notice. */
export function reportProblems(items: { problems: string[] }[]): void {
  const lines = items.flatMap(({ problems }) => problems).map((problem) => `Not indexed: ${problem}`);
  write(lines, process.stderr);
  if (lines.length > 0) process.exitCode = 1;
}

export async function add(options: Options & { space?: string }, paths: string[]): Promise<void> {
  const api = connect(options);
  const bar = progressBar();
  const items: Added[] = [];
  try {
    for (const path of paths) items.push(await addPath(api, resolve(path), options.space, bar));
  } finally {
    bar.clear();
  }
  print(options, { items }, () =>
    items.map(
      ({ indexed, chunks, unchanged, removed }, index) =>
        `${paths[index]}: ${indexed} indexed (${chunks} passage${chunks === 1 ? '' : 's'}), ${unchanged} unchanged, ${removed} removed.`,
    ),
  );
  reportProblems(items);
}
