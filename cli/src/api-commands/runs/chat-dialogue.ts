// The part of dod chat that is about procedures. The server parses the text, and a run is followed as by dod run.
import type { RunDialogueReply, RunDraft } from '@dod/events';
import type { ParamsInput } from '@dod/procedures';
import { type Translated, untranslated } from '../../language.ts';
import { printResult } from '../../terminal-output.ts';
import type { ApiClient, ApiCommandOptions } from '../api-client.ts';
import { readSecretParamsFromEnv } from './build-request.ts';
import type { ConfirmationPrompt } from './confirmation-prompt.ts';
import { followRun } from './follow.ts';
import { fetchProcedures } from './start-and-resume.ts';

export interface RunDialogueOptions extends ApiCommandOptions {
  params?: string;
}

interface RunDialogue {
  isFollowing: boolean;
  /** Handles one line of the chat. Returns false if it is not about a procedure. */
  handle(text: string): Promise<boolean>;
  reset(): void;
}

const splitLines = ({ lines }: RunDialogueReply): Translated[] =>
  lines.flatMap((line) => line.split('\n')).map(untranslated);

export function createRunDialogue(
  api: ApiClient,
  options: RunDialogueOptions,
  fileParams: ParamsInput,
  prompt: ConfirmationPrompt,
): RunDialogue {
  let draft: RunDraft | undefined;
  let runId: string | undefined;
  let params: ParamsInput | undefined;

  async function sendMessage(text: string): Promise<RunDialogueReply | undefined> {
    // With no executor there is nothing to run, and questions can still be answered.
    const procedures = params ? undefined : await fetchProcedures(api).catch(() => undefined);
    if (procedures)
      params = { ...Object.fromEntries(procedures.items.flatMap(readSecretParamsFromEnv)), ...fileParams };
    return params && api.post<RunDialogueReply>('/dialogue', { text, draft, runId, params });
  }

  async function watch(id: string, since: Date | undefined): Promise<void> {
    dialogue.isFollowing = true;
    await followRun(options, id, since, { ...prompt, close() {} }).finally(() => (dialogue.isFollowing = false));
    if (process.stdin.isTTY) process.exitCode = 0;
  }

  const dialogue: RunDialogue = {
    isFollowing: false,
    async handle(text) {
      const since = new Date();
      const reply = await sendMessage(text);
      if (!reply || reply.lines.length === 0) {
        dialogue.reset();
        return false;
      }
      ({ draft } = reply);
      runId = reply.runId ?? runId;
      printResult(options, reply, () => splitLines(reply));
      if (reply.runId) await watch(reply.runId, reply.isNew ? undefined : since);
      return true;
    },
    reset() {
      draft = undefined;
      runId = undefined;
    },
  };
  return dialogue;
}
