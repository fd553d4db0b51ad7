import type { Bus } from '@dod/bus';
import type { Clock, Lifetime } from '@dod/runtime';
import type { Store } from '@dod/store';

export interface Dependencies {
  bus: Bus;
  store: Store;
  clock: Clock;
  lifetime: Lifetime;
}
