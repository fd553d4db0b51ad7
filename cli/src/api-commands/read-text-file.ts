import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { decodeText, errorMessage } from '@dod/runtime';

const MAX_SIZE_MB = 4;

/** Reads a text file or a pipe, and normalises its line endings. */
export async function readTextFile(file: string): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: MAX_SIZE_MB * 2 ** 20 })).catch((error: unknown) => {
    throw new Error(`Cannot read ${file}: ${errorMessage(error)}`);
  });
  if (bytes.length > MAX_SIZE_MB * 2 ** 20)
    throw new Error(`${file} is larger than ${MAX_SIZE_MB} MB. Check the path.`);
  const text = decodeText(bytes);
  if (text === undefined) throw new Error(`${file} is not UTF-8 or UTF-16 text. Save it as UTF-8.`);
  return text;
}
