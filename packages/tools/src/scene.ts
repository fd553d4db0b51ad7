import type { ClusterSource, Prometheus } from '@dod/cluster';
import type { ClusterConfig, Config } from '@dod/config';
import type { State } from '@dod/lifecycle';
import type { Redact } from '@dod/observations';
import type { Clock } from '@dod/runtime';

/** What one investigation or question can reach. A tool whose part is missing is not offered. */
export interface Scene {
  config: Config;
  redact: Redact;
  clock: Clock;
  /** Whose choice of tools and knowledge spaces holds. */
  team?: string | null | undefined;
  /** The incident's. Without one, as for a question, no tool is held back by state. */
  state?: State | undefined;
  /** Picks the back ends of that cluster. Leave it out for a recording, which must reach none. */
  cluster?: ClusterConfig | undefined;
  source?: ClusterSource | undefined;
  /** For a call that names none. */
  namespace?: string | undefined;
  prometheus?: Prometheus | undefined;
}
