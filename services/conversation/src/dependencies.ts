import type { ServiceContext } from '@dod/bus';
import type { ConfiguredModels } from '@dod/models';
import type { Redact, SecretCipher } from '@dod/observations';
import type { Store } from '@dod/store';

export interface Dependencies extends ServiceContext {
  store: Store;
  redact: Redact;
  vault: SecretCipher;
  models: ConfiguredModels | undefined;
}
