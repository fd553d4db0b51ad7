import type { ServiceContext } from '@dod/bus';
import type { Redact, SecretCipher } from '@dod/observations';
import type { Store } from '@dod/store';

export interface ConsoleDependencies extends ServiceContext {
  store: Store;
  redact: Redact;
  vault: SecretCipher;
  /** Where people reach dod-agent, with no slash at the end. */
  publicUrl: string;
  /** The incidents are recorded ones, and the cluster is not real. */
  demo?: boolean;
  /** Whether the configuration file has changed and was refused. */
  isConfigRefused?: () => boolean;
  ingestToken: string | undefined;
  adminToken: string | undefined;
}
