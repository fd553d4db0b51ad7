import type { Needs } from '@dod/dependencies';

export type Dependencies = Needs<'redact' | 'ingestToken' | 'adminToken'>;
