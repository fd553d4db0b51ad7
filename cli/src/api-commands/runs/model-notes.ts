import { translate, untranslated } from '../../language.ts';
import { type OutputLine, styleLine } from '../../terminal-output.ts';
import { type ApiCommandOptions, createApiClient } from '../api-client.ts';

/** Fetches a model's notes on the run or the preview at `path`. They are an extra, so a failure gives no lines. */
export async function fetchModelNotes(
  options: ApiCommandOptions,
  path: string,
  { body, signal }: { body?: object; signal?: AbortSignal } = {},
): Promise<OutputLine[]> {
  if (options.json) return [];
  try {
    const { notes } = await createApiClient(options, signal).post<{ notes: string[] }>(`${path}/notes`, body);
    const heading = styleLine('faint', translate("The model's notes, unchecked:", '模型的补充（未经核实）：'));
    return notes.length > 0 ? [heading, ...notes.map((note) => untranslated(`  - ${note}`))] : [];
  } catch {
    return [];
  }
}
