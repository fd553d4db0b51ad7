import { hostname } from 'node:os';
import { resolve } from 'node:path';
import type { AddKnowledgeResult, KnowledgeDocument } from '@dod/console';
import { batchDocuments, listMarkdownFiles, readTextFile } from '@dod/knowledge';
import { errorMessage } from '@dod/runtime';
import { localizeError, translate } from '../../language.ts';
import { printResult, writeLines } from '../../terminal-output.ts';
import { type ApiClient, type ApiCommandOptions, createApiClient } from '../api-client.ts';
import { createProgressBar, type ProgressBar } from './progress-bar.ts';

interface AddResult extends AddKnowledgeResult {
  origin: string;
  removed: number;
}

/** A document added from this machine has this prefix and then its path as its origin. */
export const LOCAL_DOCUMENT_ORIGIN_PREFIX = `added:${hostname()}:`;

const REMOVE_BATCH_SIZE = 500;

export async function removeDocuments(api: ApiClient, documents: KnowledgeDocument[]): Promise<number> {
  let removed = 0;
  for (let from = 0; from < documents.length; from += REMOVE_BATCH_SIZE) {
    const ids = documents.slice(from, from + REMOVE_BATCH_SIZE).map(({ id }) => id);
    removed += (await api.post<{ removed: number }>('/knowledge/documents/remove', { ids })).removed;
  }
  return removed;
}

/** Makes the index hold what the folder holds now. A file that cannot be read keeps its earlier version. */
export async function syncPathToIndex(
  api: ApiClient,
  path: string,
  given: string | undefined,
  bar: ProgressBar,
): Promise<AddResult> {
  const files = await listMarkdownFiles(path).catch((error: unknown) => {
    throw new Error(
      translate(`Cannot add ${path}: ${errorMessage(error)}.`, `无法添加 ${path}：${localizeError(error)}。`),
    );
  });
  const origin = LOCAL_DOCUMENT_ORIGIN_PREFIX + path;
  const { items: indexedDocuments } = await api.getAllPages<KnowledgeDocument>('/knowledge/documents', { under: path });
  const before = indexedDocuments.filter((one) => one.origin.startsWith(LOCAL_DOCUMENT_ORIGIN_PREFIX));
  if (files.length + before.length === 0)
    throw new Error(translate(`${path} holds no Markdown files (.md).`, `${path} 中没有 Markdown 文件（.md）。`));

  const added: AddResult = { origin, indexed: 0, unchanged: 0, chunks: 0, removed: 0, problems: [] };
  async function* read(): AsyncGenerator<{ source: string; text: string }> {
    for (const source of files) {
      const text = await readTextFile(source).catch(
        (error: unknown) => void added.problems.push(`${source}: ${errorMessage(error)}`),
      );
      if (text !== undefined) yield { source, text };
    }
  }
  const folder = origin.slice('added:'.length);
  // Unless a space is given, a known file stays in its own, and a new one joins the others.
  const spaces = new Map(before.map(({ source, space }) => [source, space]));
  const defaultSpace = before.find((one) => one.origin === origin)?.space;
  let done = 0;
  bar.show(path, done, files.length);
  for await (const documents of batchDocuments(read(), ({ text }) => text.length)) {
    const batchResult = await api.post<AddKnowledgeResult>('/knowledge/documents', {
      documents: documents.map((one) => ({ ...one, space: given ?? spaces.get(one.source) ?? defaultSpace })),
      folder,
    });
    for (const key of ['indexed', 'unchanged', 'chunks'] as const) added[key] += batchResult[key];
    added.problems.push(...batchResult.problems);
    done += documents.length;
    bar.show(path, done, files.length);
  }
  const present = new Set(files);
  const gone = before.filter((one) => one.origin === origin && !present.has(one.source));
  added.removed = await removeDocuments(api, gone);
  return added;
}

/** Prints the files that were not indexed, and sets a failing exit code so that a script notices. */
export function reportIndexProblems(items: { problems: string[] }[]): void {
  const lines = items
    .flatMap(({ problems }) => problems)
    .map((problem) => translate(`Not indexed: ${problem}`, `未索引：${problem}`));
  writeLines(lines, process.stderr);
  if (lines.length > 0) process.exitCode = 1;
}

export async function addKnowledge(options: ApiCommandOptions & { space?: string }, paths: string[]): Promise<void> {
  const api = createApiClient(options);
  const bar = createProgressBar();
  const items: AddResult[] = [];
  try {
    for (const path of paths) items.push(await syncPathToIndex(api, resolve(path), options.space, bar));
  } finally {
    bar.clear();
  }
  printResult(options, { items }, () =>
    items.map(({ indexed, chunks, unchanged, removed }, index) =>
      translate(
        `${paths[index]}: ${indexed} indexed (${chunks} passage${chunks === 1 ? '' : 's'}), ${unchanged} unchanged, ${removed} removed.`,
        `${paths[index]}：已索引 ${indexed} 个（${chunks} 段），未变 ${unchanged} 个，已移除 ${removed} 个。`,
      ),
    ),
  );
  reportIndexProblems(items);
}
