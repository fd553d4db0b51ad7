import { setTimeout as sleep } from 'node:timers/promises';
import { procedureConfig } from '@dod/config';
import type { Fact } from '@dod/procedures';
import { type Backends, createBackends } from '../backends/index.ts';
import type { Hold } from '../engine/run.ts';
import type { Ledger } from './ledger.ts';
import type { Runner } from './runner.ts';
import { unseal } from './sealed.ts';

/** The record at which a run releases its leases: it has ended, or waits for a confirmation. */
export type Rest = Extract<Fact, { phase: 'asked' | 'ended' }>;

/** What a run needs from the moment it is claimed until it ends or has to wait for a person. */
export interface Walk {
  runner: Runner;
  hold: Hold;
  ledger: Ledger;
  backends: Backends;
  secrets(): Record<string, string>;
}

const NAP_MS = 250;

export function openWalk(runner: Runner, hold: Hold, ledger: Ledger, sealedSecrets: string | null): Walk {
  const settings = runner.procedures.get(ledger.state.binding.skill.name)?.settings ?? procedureConfig.parse({});
  const backends = createBackends(settings, runner.redact, ledger.state.binding.language);
  const secrets: Walk['secrets'] = () =>
    sealedSecrets === null ? {} : (unseal(runner, sealedSecrets) as Record<string, string>);
  return { runner, hold, ledger, backends, secrets };
}

/** Sleeps by the service's clock, and returns early if `stop` gives a reason to stop the run. */
export async function nap(
  { runner }: Walk,
  ms: number,
  stop?: () => Promise<Rest | undefined>,
): Promise<Rest | undefined> {
  const { clock, signal } = runner;
  const until = clock().getTime() + ms;
  for (let left = ms; left > 0; left = until - clock().getTime()) {
    await sleep(Math.min(left, NAP_MS), undefined, { signal });
    const rest = await stop?.();
    if (rest) return rest;
  }
  return undefined;
}
