import type { Said } from '@dod/events';
import type { GivenParams } from '@dod/procedures';
import type { Language, Text } from '@dod/runtime';
import type { Principal } from '@dod/teams';
import type { Dependencies } from '../dependencies.ts';

/** What handling a message about procedures needs, whether it came from a chat or from dod chat. */
export interface RunContext extends Dependencies {
  by: Principal;
  language: Language;
  /** The values from a parameters file. */
  params: GivenParams;
}

export type RunReply = Omit<Said, 'lines'> & { lines: Text[] };
