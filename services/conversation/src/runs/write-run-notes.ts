// A model's notes on a run. They are only shown to a person: nothing waits for them, and nothing acts on them.
import { truncate } from '@dod/channels';
import type { Language } from '@dod/runtime';
import * as z from 'zod';
import type { Dependencies } from '../dependencies.ts';
import { askLightModel } from '../light-model.ts';
import { buildRunNotesPrompt, type RunNoteSubject } from '../prompts.ts';

const MAX_NOTES = 3;
const MAX_NOTE_LENGTH = 400;
/** Of a long report, the model reads the start, with the parameters, and the end, with the summary. */
const KEPT_AT_EACH_END = 4000;

export async function writeRunNotes(
  dependencies: Dependencies,
  { about, shown, language }: { about: RunNoteSubject; shown: string; language: Language },
): Promise<{ notes: string[] }> {
  const { redact } = dependencies;
  const whole = redact(shown);
  const isLong = whole.length > 2 * KEPT_AT_EACH_END;
  const content = isLong ? `${whole.slice(0, KEPT_AT_EACH_END)}\n…\n${whole.slice(-KEPT_AT_EACH_END)}` : whole;
  const shape = z.object({ notes: z.array(z.string()) });
  const written = await askLightModel(
    dependencies,
    shape,
    buildRunNotesPrompt(about, language),
    content.toWellFormed(),
  );
  const notes = (written?.notes ?? []).map((note) => redact(note).replace(/\s+/g, ' ').trim()).filter(Boolean);
  return { notes: notes.slice(0, MAX_NOTES).map((note) => truncate(note, MAX_NOTE_LENGTH)) };
}
