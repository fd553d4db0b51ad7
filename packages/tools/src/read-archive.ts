import { truncateText } from '@dod/observations';
import * as z from 'zod';
import type { ObservationArchive, StoredObservation } from './observation-archive.ts';
import { MAX_SUMMARY_CHARS } from './summaries/fit-lines.ts';

const NOTE_ROOM = 60;
const BEFORE_A_MATCH = 200;
const LONGEST_MATCH = 600;

const parameters = z.object({
  id: z.string().describe('Such as obs-2'),
  search: z.string().max(200).optional().describe('Only lines with this text'),
  offset: z.int().nonnegative().default(0),
});

function findMatchingLines(raw: string, search: string): string {
  const wanted = search.toLowerCase();
  return raw
    .split('\n')
    .flatMap((line) => {
      const at = line.toLowerCase().indexOf(wanted);
      const from = line.length > LONGEST_MATCH ? Math.max(0, at - BEFORE_A_MATCH) : 0;
      return at < 0 ? [] : truncateText(line.slice(from), LONGEST_MATCH);
    })
    .join('\n');
}

/** It stores nothing new: it gives the observation that was asked for, with a page of its raw text as the summary. */
export const readArchiveTool = {
  name: 'read_context_archive',
  description: 'Reads or searches the full text of an earlier observation, when its summary is not enough.',
  parameters,
  read(archive: ObservationArchive, { id, search, offset }: z.output<typeof parameters>): StoredObservation {
    const stored = archive.get(id);
    if (!stored) throw new Error(`there is no such observation. The latest is ${archive.all().at(-1)?.id ?? 'none'}`);
    const text = search ? findMatchingLines(stored.raw, search) : stored.raw;
    const page = truncateText(text.slice(offset), MAX_SUMMARY_CHARS - NOTE_ROOM);
    const end = offset + page.length;
    const note = end < text.length ? `\n(${text.length - end} more characters from offset ${end})` : '';
    return { ...stored, summary: page.toWellFormed() + note || 'Nothing there.' };
  },
};
