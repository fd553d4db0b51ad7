import type { Bus } from '@dod/bus';
import type { Procedure } from '@dod/config';
import type { Vault } from '@dod/observations';
import type { Action, Preview } from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import type { Engine } from '../engine/run.ts';

export interface Runner extends Engine {
  bus: Bus;
  vault: Vault;
  procedures: Map<string, Procedure>;
  preview(cluster: string, actions: Action[]): Promise<Preview[]>;
}

export function unseal({ vault }: Runner, sealed: string): unknown {
  const opened = vault.open(sealed);
  if (opened === undefined) {
    const advice = 'Give every service the same DOD_REDACTION_KEY, and keep it.';
    throw new Refusal('conflict', `The parameters were encrypted with another key. ${advice}`);
  }
  return opened;
}

export function secretsOf(runner: Runner, sealed: string | null): Record<string, string> {
  return sealed === null ? {} : (unseal(runner, sealed) as Record<string, string>);
}
