import type { Bus } from '@dod/bus';
import type { Config } from '@dod/config';
import type { Models } from '@dod/models';
import type { Redact, Vault } from '@dod/observations';
import type { Clock, Lifetime } from '@dod/runtime';
import type { Store } from '@dod/store';
import type { Logger, Metrics } from '@dod/telemetry';

/** All that a process has for the services that it starts. */
export interface Provided {
  config: Config;
  bus: Bus;
  log: Logger;
  metrics: Metrics;
  clock: Clock;
  lifetime: Lifetime;
  store: Store;
  redact: Redact;
  vault: Vault;
  models: Models | undefined;
  kubeconfig: string | undefined;
  ingestToken: string | undefined;
  adminToken: string | undefined;
  /** Where people reach dod-agent, with no slash at the end. */
  publicUrl: string;
  /** The incidents are recorded ones, and the cluster is not real. */
  demo?: boolean;
}

/** What every service gets, and the rest that this one names. What it does not name, it cannot use. */
export type Needs<More extends keyof Provided> = Pick<
  Provided,
  'config' | 'bus' | 'log' | 'metrics' | 'clock' | 'lifetime' | More
>;
