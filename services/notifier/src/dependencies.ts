import type { ServiceContext } from '@dod/bus';
import type { Store } from '@dod/store';
import type { OnCallLookup } from '@dod/teams';

export interface Dependencies extends ServiceContext {
  store: Store;
  /** Where people reach dod-agent, with no slash at the end. */
  publicUrl: string;
}

export interface NotifierContext extends Dependencies {
  duty: OnCallLookup;
}
