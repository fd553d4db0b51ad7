import { setTimeout as sleep } from 'node:timers/promises';
import { procedureConfig } from '@dod/config';
import type { Fact } from '@dod/procedures';
import { type Backends, createBackends } from '../backends/index.ts';
import type { Hold } from '../engine/run.ts';
import type { Ledger } from './ledger.ts';
import type { Runner } from './runner.ts';
import { secretsOf } from './sealed.ts';

/** Where a run lets its targets go: at a question, or at its end. */
export type Rest = Extract<Fact, { phase: 'asked' | 'ended' }>;

/** One stretch of a run, from a claim to a rest. */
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
  const backends = createBackends(settings, runner.redact);
  return { runner, hold, ledger, backends, secrets: () => secretsOf(runner, sealedSecrets) };
}

/** Waits by the clock, unless `stop` finds a reason not to. */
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
