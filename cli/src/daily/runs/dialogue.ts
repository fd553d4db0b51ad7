// The part of dod chat that is about procedures. The server reads the words, and a run is followed as by dod run.
import type { Run } from '@dod/console';
import type { Draft, Said } from '@dod/events';
import type { GivenParams } from '@dod/procedures';
import { print, write } from '../../terminal.ts';
import { type Api, at, type Options } from '../client.ts';
import { follow } from './follow.ts';
import type { Prompt } from './prompt.ts';
import { secretsInEnvironment } from './request.ts';
import { proceduresOf } from './start.ts';

export interface DialogueOptions extends Options {
  params?: string;
}

export interface Dialogue {
  isFollowing: boolean;
  /** False if the text is not about a procedure. */
  hear(text: string): Promise<boolean>;
  forget(): void;
}

const linesOf = ({ lines }: Said): string[] => lines.flatMap((line) => line.split('\n'));

export function createDialogue(api: Api, options: DialogueOptions, filed: GivenParams, prompt: Prompt): Dialogue {
  let draft: Draft | undefined;
  let runId: string | undefined;
  let language: Said['language'];
  let params: GivenParams | undefined;

  async function say(text: string): Promise<Said | undefined> {
    // With no executor there is nothing to run, and questions can still be answered.
    const procedures = params ? undefined : await proceduresOf(api).catch(() => undefined);
    if (procedures) params = { ...Object.fromEntries(procedures.items.flatMap(secretsInEnvironment)), ...filed };
    return params && api.post<Said>('/dialogue', { text, draft, runId, params });
  }

  async function explain(id: string): Promise<void> {
    write(linesOf(await api.post<Said>('/dialogue', { text: `why ${id}`, language })), process.stderr);
  }

  async function watch(id: string, since: Date | undefined): Promise<void> {
    const ask: Prompt['ask'] = async (question, signal) => {
      if (question.kind === 'rollback' && question.stage) await explain(id);
      return prompt.ask(question, signal);
    };
    dialogue.isFollowing = true;
    await follow(options, id, since, { ask, close() {} }).finally(() => (dialogue.isFollowing = false));
    if ((await api.get<Run>(at`/runs/${id}`)).status === 'failed') await explain(id);
    if (process.stdin.isTTY) process.exitCode = 0;
  }

  const dialogue: Dialogue = {
    isFollowing: false,
    async hear(text) {
      const since = new Date();
      const said = await say(text);
      if (!said || said.lines.length === 0) {
        dialogue.forget();
        return false;
      }
      ({ draft, language } = said);
      runId = said.runId ?? runId;
      print(options, said, () => linesOf(said));
      if (said.runId) await watch(said.runId, said.isNew ? undefined : since);
      return true;
    },
    forget() {
      draft = undefined;
      runId = undefined;
    },
  };
  return dialogue;
}
