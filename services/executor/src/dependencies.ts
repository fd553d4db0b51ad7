import type { ServiceContext } from '@dod/bus';
import type { Redact, Vault } from '@dod/observations';
import type { Store } from '@dod/store';

export interface Dependencies extends ServiceContext {
  store: Store;
  redact: Redact;
  vault: Vault;
  kubeconfig: string | undefined;
}
