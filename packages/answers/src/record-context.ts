import type { Config } from '@dod/config';
import type { Report } from '@dod/investigation';
import type { ConversationSubject } from '@dod/questions';
import type { Clock, Language, Text } from '@dod/runtime';
import type { Store } from '@dod/store';
import type { OnCallLookup } from '@dod/teams';

export interface RecordContext {
  store: Store;
  config: Config;
  clock: Clock;
  duty: OnCallLookup;
  language: Language;
}

export interface RecordAnswer {
  lines: Text[];
  /** Default: completed. */
  status?: 'partial' | 'unanswered' | undefined;
  subject: ConversationSubject;
  report?: Report | undefined;
}
