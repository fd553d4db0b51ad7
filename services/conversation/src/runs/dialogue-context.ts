import type { RunDialogueReply } from '@dod/events';
import type { ParamsInput } from '@dod/procedures';
import type { Language, Text } from '@dod/runtime';
import type { Principal } from '@dod/teams';
import type { Dependencies } from '../dependencies.ts';

/** What handling a message about procedures needs, whether it came from a chat or from dod chat. */
export interface RunDialogueContext extends Dependencies {
  by: Principal;
  language: Language;
  /** The values from a parameters file. */
  params: ParamsInput;
}

export type LocalizedRunReply = Omit<RunDialogueReply, 'lines'> & { lines: Text[] };
