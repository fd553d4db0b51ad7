import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LANGUAGES } from '@dod/runtime';
import type { Document } from '../document.ts';
import { builtInSpace } from '../spaces.ts';
import { readFolder } from './folder.ts';

/** The runbooks that ship with dod-agent. The build copies their folder to the same place beside the bundle. */
export async function readBuiltIn(): Promise<Document[]> {
  const shelves = LANGUAGES.map(async (language) => {
    const path = fileURLToPath(new URL(`runbooks/${language}`, import.meta.url));
    const space = builtInSpace(language);
    const { documents, unread } = await readFolder({ path, space }, (text) => text);
    if (unread[0]) throw new Error(`This installation is incomplete. ${unread[0].problem}`);
    return documents.map((one): Document => ({ ...one, kind: 'built-in', source: `${space}/${basename(one.source)}` }));
  });
  return (await Promise.all(shelves)).flat();
}
