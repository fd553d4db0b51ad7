import type { ServiceContext } from '@dod/bus';
import type { Redact } from '@dod/observations';

export interface Dependencies extends ServiceContext {
  redact: Redact;
  ingestToken: string | undefined;
  adminToken: string | undefined;
}
