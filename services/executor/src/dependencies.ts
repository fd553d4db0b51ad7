import type { ServiceContext } from '@dod/bus';
import type { Redact, SecretCipher } from '@dod/observations';
import type { Lifetime } from '@dod/runtime';
import type { Store } from '@dod/store';

export interface Dependencies extends ServiceContext {
  store: Store;
  redact: Redact;
  vault: SecretCipher;
  /** Outlasts `lifetime`, which also ends when the configuration changes. Writes in progress belong to this one. */
  processLifetime: Lifetime;
  kubeconfig: string | undefined;
}
