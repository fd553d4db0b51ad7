// The part of dod chat that is about procedures. The server parses the text, and a run is followed as by dod run.
import type { Run } from '@dod/console';
import type { DialogueReply, RunDraft } from '@dod/events';
import type { ParamsInput } from '@dod/procedures';
import { printResult, writeLines } from '../../terminal.ts';
import { type ApiClient, apiPath, type ClientOptions } from '../client.ts';
import type { AnswerPrompt } from './answer-prompt.ts';
import { readSecretsFromEnv } from './build-request.ts';
import { followRun } from './follow.ts';
import { fetchProcedures } from './start.ts';

export interface RunDialogueOptions extends ClientOptions {
  params?: string;
}

interface RunDialogue {
  isFollowing: boolean;
  /** Handles one line of the chat. Returns false if it is not about a procedure. */
  handle(text: string): Promise<boolean>;
  reset(): void;
}

const splitLines = ({ lines }: DialogueReply): string[] => lines.flatMap((line) => line.split('\n'));

export function createRunDialogue(
  api: ApiClient,
  options: RunDialogueOptions,
  fileParams: ParamsInput,
  prompt: AnswerPrompt,
): RunDialogue {
  let draft: RunDraft | undefined;
  let runId: string | undefined;
  let language: DialogueReply['language'];
  let params: ParamsInput | undefined;

  async function sendMessage(text: string): Promise<DialogueReply | undefined> {
    // With no executor there is nothing to run, and questions can still be answered.
    const procedures = params ? undefined : await fetchProcedures(api).catch(() => undefined);
    if (procedures) params = { ...Object.fromEntries(procedures.items.flatMap(readSecretsFromEnv)), ...fileParams };
    return params && api.post<DialogueReply>('/dialogue', { text, draft, runId, params });
  }

  async function explain(id: string): Promise<void> {
    writeLines(splitLines(await api.post<DialogueReply>('/dialogue', { text: `why ${id}`, language })), process.stderr);
  }

  async function watch(id: string, since: Date | undefined): Promise<void> {
    const ask: AnswerPrompt['ask'] = async (question, signal) => {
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
