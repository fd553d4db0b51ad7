import type { Procedure } from '@dod/config';
import type { Action, Preview } from '@dod/procedures';
import type { Engine } from '../engine/run.ts';

/** The engine's context, plus what procedures need. */
export interface Runner extends Engine {
  procedures: Map<string, Procedure>;
  preview(cluster: string, actions: Action[]): Promise<Preview[]>;
}
