import type { Config } from '@dod/config';
import type { Clock, Lifetime } from '@dod/runtime';
import type { Logger, Metrics } from '@dod/telemetry';
import type { Bus } from './bus.ts';

/** What every service is started with. A service's own `Dependencies` adds whatever else it may use. */
export interface ServiceContext {
  config: Config;
  bus: Bus;
  log: Logger;
  metrics: Metrics;
  clock: Clock;
  lifetime: Lifetime;
}
