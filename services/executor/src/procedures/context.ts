import type { Procedure } from '@dod/config';
import type { Action, Preview } from '@dod/procedures';
import type { EngineContext } from '../engine/types.ts';

/** The engine's context, plus what procedures need. */
export interface ExecutorContext extends EngineContext {
  procedures: Map<string, Procedure>;
  preview(cluster: string, actions: Action[]): Promise<Preview[]>;
}
