import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, extname, join, sep } from 'node:path';
import type { RunbookFolder } from '@dod/config';
import type { Redact } from '@dod/observations';
import { messageOf } from '@dod/runtime';
import { parse } from 'yaml';
import * as z from 'zod';

const MOST_FILES = 5000;
const LARGEST_FILE_KB = 256;

export interface Runbook {
  title: string;
  /** `runbook/`, its space and its path in the folder. */
  source: string;
  /** Redacted, and without its front matter. */
  text: string;
  /** What it is for: its file's name, its title, and the alerts and causes of its front matter. */
  names: string[];
  /** Where it is published. */
  url: string | undefined;
}

export interface Shelf {
  runbooks: Runbook[];
  /** What could not be read, and why. */
  problems: string[];
}

const names = z.union([z.string(), z.array(z.string())]).nullish();
const frontMatter = z.object({
  title: z.coerce.string().optional(),
  url: z.string().nullish(),
  alerts: names,
  causes: names,
});

async function readRunbook({ path, space }: RunbookFolder, file: string, redact: Redact): Promise<Runbook> {
  if ((await stat(join(path, file))).size > LARGEST_FILE_KB * 1024)
    throw new Error(`larger than ${LARGEST_FILE_KB} KB`);
  const saved = new TextDecoder().decode(await readFile(join(path, file))).replace(/\r\n?/g, '\n');
  const [head = '', yaml = ''] = /^--- *\n(.*?)\n--- *(?:\n|$)/s.exec(saved) ?? [];
  const { data: matter } = frontMatter.safeParse(parse(yaml, { logLevel: 'error', prettyErrors: false }) ?? {});
  if (!matter) throw new Error('its front matter needs text for title and url, and names for alerts and causes');
  const text = redact(saved.slice(head.length).trim());
  const stem = basename(file, extname(file));
  const title = redact(matter.title ?? /^# +(.+)/m.exec(text)?.[1]?.trim() ?? stem);
  return {
    title,
    source: `runbook/${space}/${file.replaceAll(sep, '/')}`,
    text,
    names: [stem, title, matter.alerts ?? [], matter.causes ?? []].flat(),
    url: matter.url ?? undefined,
  };
}

/** Never rejects. Hidden folders are skipped, such as `.git`, and the `..data` of a mounted ConfigMap. */
export async function readShelf(folder: RunbookFolder, redact: Redact): Promise<Shelf> {
  const shelf: Shelf = { runbooks: [], problems: [] };
  const note = (file: string, error: unknown): never[] => {
    shelf.problems.push(redact(`${join(folder.path, file)}: ${messageOf(error)}`));
    return [];
  };
  const files = (await readdir(folder.path, { recursive: true }).catch((error) => note('', error)))
    .filter((file) => /\.(?:md|markdown)$/i.test(file) && !file.split(sep).some((part) => part.startsWith('.')))
    .sort();
  if (files.length > MOST_FILES) note('', `only the first ${MOST_FILES} of ${files.length} files are read`);
  for (const file of files.slice(0, MOST_FILES)) {
    await readRunbook(folder, file, redact).then(
      (runbook) => shelf.runbooks.push(runbook),
      (error) => note(file, error),
    );
  }
  return shelf;
}
