import type { Bus } from '@dod/bus';
import type { Config } from '@dod/config';
import type { Models } from '@dod/models';
import type { Redact, Vault } from '@dod/observations';
import type { Clock, Lifetime } from '@dod/runtime';
import type { Store } from '@dod/store';
import type { Logger, Metrics } from '@dod/telemetry';

export interface Dependencies {
  config: Config;
  bus: Bus;
  store: Store;
  log: Logger;
  metrics: Metrics;
  clock: Clock;
  lifetime: Lifetime;
  models: Models | undefined;
  redact: Redact;
  vault: Vault;
}
