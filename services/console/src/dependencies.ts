import type { Needs } from '@dod/dependencies';

export type ConsoleDependencies = Needs<
  'store' | 'redact' | 'vault' | 'publicUrl' | 'demo' | 'ingestToken' | 'adminToken'
>;
