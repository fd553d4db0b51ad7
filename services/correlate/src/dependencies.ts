import type { ServiceContext } from '@dod/bus';
import type { Store } from '@dod/store';

export interface Dependencies extends ServiceContext {
  store: Store;
}
