import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { decodeText, errorMessage } from '@dod/runtime';
import { localizeError, translate } from '../language.ts';

const MAX_SIZE_MB = 4;

/** Reads a text file or a pipe, and normalises its line endings. */
export async function readTextFile(file: string): Promise<string> {
  const bytes = await buffer(createReadStream(file, { end: MAX_SIZE_MB * 2 ** 20 })).catch((error: unknown) => {
    throw new Error(
      translate(`Cannot read ${file}: ${errorMessage(error)}`, `无法读取 ${file}：${localizeError(error)}`),
    );
  });
  if (bytes.length > MAX_SIZE_MB * 2 ** 20)
    throw new Error(
      translate(
        `${file} is larger than ${MAX_SIZE_MB} MB. Check the path.`,
        `${file} 超过 ${MAX_SIZE_MB} MB。请检查路径。`,
      ),
    );
  const text = decodeText(bytes);
  if (text === undefined)
    throw new Error(
      translate(
        `${file} is not UTF-8 or UTF-16 text. Save it as UTF-8.`,
        `${file} 不是 UTF-8 或 UTF-16 文本。请另存为 UTF-8。`,
      ),
    );
  return text;
}
