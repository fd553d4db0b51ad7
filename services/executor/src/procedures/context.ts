import type { ConfiguredProcedure } from '@dod/config';
import type { Action, ActionPreview } from '@dod/procedures';
import type { EngineContext } from '../engine/types.ts';

/** The engine's context, plus what procedures need. */
export interface ProcedureEngineContext extends EngineContext {
  procedures: Map<string, ConfiguredProcedure>;
  preview(cluster: string, actions: Action[]): Promise<ActionPreview[]>;
}
