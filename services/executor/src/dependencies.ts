import type { ServiceContext } from '@dod/bus';
import type { Redact, SecretCipher } from '@dod/observations';
import type { Store } from '@dod/store';

export interface Dependencies extends ServiceContext {
  store: Store;
  redact: Redact;
  vault: SecretCipher;
  kubeconfig: string | undefined;
}
