import type { Needs } from '@dod/dependencies';
import type { Duty } from '@dod/teams';

export type Dependencies = Needs<'store' | 'publicUrl'>;

export interface NotifierContext extends Dependencies {
  duty: Duty;
}
