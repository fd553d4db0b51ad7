import type { Bus } from '@dod/bus';
import type { Procedure } from '@dod/config';
import type { Vault } from '@dod/observations';
import type { Action, Preview } from '@dod/procedures';
import type { Engine } from '../engine/run.ts';

/** The engine, with what procedures need besides. */
export interface Runner extends Engine {
  bus: Bus;
  vault: Vault;
  procedures: Map<string, Procedure>;
  preview(cluster: string, actions: Action[]): Promise<Preview[]>;
}
