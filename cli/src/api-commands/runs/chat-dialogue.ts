// The part of dod chat that is about procedures. The server parses the text, and a run is followed as by dod run.
import type { Run } from '@dod/console';
import type { RunDialogueReply, RunDraft } from '@dod/events';
import type { ParamsInput } from '@dod/procedures';
import { printResult, writeLines } from '../../terminal-output.ts';
import { type ApiClient, type ApiCommandOptions, apiPath } from '../api-client.ts';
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

const splitLines = ({ lines }: RunDialogueReply): string[] => lines.flatMap((line) => line.split('\n'));

export function createRunDialogue(
  api: ApiClient,
  options: RunDialogueOptions,
  fileParams: ParamsInput,
  prompt: ConfirmationPrompt,
): RunDialogue {
  let draft: RunDraft | undefined;
  let runId: string | undefined;
  let language: RunDialogueReply['language'];
  let params: ParamsInput | undefined;

  async function sendMessage(text: string): Promise<RunDialogueReply | undefined> {
    // With no executor there is nothing to run, and questions can still be answered.
    const procedures = params ? undefined : await fetchProcedures(api).catch(() => undefined);
    if (procedures)
      params = { ...Object.fromEntries(procedures.items.flatMap(readSecretParamsFromEnv)), ...fileParams };
    return params && api.post<RunDialogueReply>('/dialogue', { text, draft, runId, params });
  }

  async function explain(id: string): Promise<void> {
    writeLines(
      splitLines(await api.post<RunDialogueReply>('/dialogue', { text: `why ${id}`, language })),
      process.stderr,
    );
  }

  async function watch(id: string, since: Date | undefined): Promise<void> {
    const ask: ConfirmationPrompt['ask'] = async (question, signal) => {
      if (question.kind === 'rollback' && question.stage) await explain(id);
      return prompt.ask(question, signal);
    };
    dialogue.isFollowing = true;
    await followRun(options, id, since, { ask, close() {} }).finally(() => (dialogue.isFollowing = false));
    if ((await api.get<Run>(apiPath`/runs/${id}`)).status === 'failed') await explain(id);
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
      ({ draft, language } = reply);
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
