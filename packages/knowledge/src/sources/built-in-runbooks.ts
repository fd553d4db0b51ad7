import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LANGUAGES } from '@dod/runtime';
import type { Document } from '../document.ts';
import { getBuiltInSpaceName } from '../spaces.ts';
import { readRunbookFolder } from './runbook-folder.ts';

/** The runbooks that ship with dod-agent. The build copies their folder to the same place beside the bundle. */
export async function readBuiltInRunbooks(): Promise<Document[]> {
  const folders = LANGUAGES.map(async (language) => {
    const path = fileURLToPath(new URL(`runbooks/${language}`, import.meta.url));
    const space = getBuiltInSpaceName(language);
    const { documents, unread } = await readRunbookFolder({ path, space }, (text) => text);
    if (unread[0]) throw new Error(`This installation is incomplete. ${unread[0].problem}`);
    return documents.map((one): Document => ({ ...one, kind: 'built-in', source: `${space}/${basename(one.source)}` }));
  });
  return (await Promise.all(folders)).flat();
}
