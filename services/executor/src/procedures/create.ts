// Previews or creates a run. Neither calls a back end, because a new run waits for a confirmation.

import { existsSync } from 'node:fs';
import { policyOf } from '@dod/config';
import {
  apply,
  type Binding,
  type Fact,
  newsOf,
  next,
  previewOf,
  type RunPreview,
  readParams,
  replay,
  runMessages,
  runRequest,
  scopeOf,
  whyNotTargets,
} from '@dod/procedures';
import { joinSentences, Refusal, text } from '@dod/runtime';
import { auditRefusals, procedureRuns, runs, type Tx } from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { append } from '../engine/journal.ts';
import { SHADOW_MODE } from '../messages.ts';
import { type Bound, bind, findProcedure } from './bind.ts';
import { checkpointFileOf } from './checkpoint-file.ts';
import { clusterTargetsOf } from './kubernetes.ts';
import { entryOf, publish } from './ledger.ts';
import type { Runner } from './runner.ts';
import { unseal } from './sealed.ts';

export interface Sealed {
  by: Principal;
  sealed: string;
}

async function bindRequest(runner: Runner, sealed: string): Promise<Bound> {
  const request = runRequest.parse(unseal(runner, sealed));
  const procedure = await findProcedure(runner, request.procedure);
  const bound = await bind(runner, procedure, request, readParams(procedure.skill, request.params));
  const file = checkpointFileOf(runner, replay(bound.binding, []));
  if (file && existsSync(file)) bound.binding.notes.push(runMessages.checkpointFound(file)[bound.binding.language]);
  return bound;
}

export async function previewProcedure(runner: Runner, { sealed }: Sealed): Promise<RunPreview> {
  const { binding, missing } = await bindRequest(runner, sealed);
  return previewOf(replay(binding, []), missing);
}

export function roleFor({ skill, strategy }: Binding): 'admin' | 'operator' {
  return skill.risk === 'high' && strategy !== 'fake' ? 'admin' : 'operator';
}

export function refuseMissing({ binding: { skill }, missing }: Bound): void {
  if (missing.length === 0) return;
  const reason = text(
    `${skill.name} needs ${missing.join(', ')}. Add what is missing to the parameters (--params FILE).`,
    `${skill.name} 需要 ${missing.join('、')}。请在参数中补上（--params FILE）。`,
  );
  throw new Refusal('invalid', reason);
}

/** Stores a new run, waiting for its first confirmation. */
export async function insertRun(runner: Runner, tx: Tx, by: Principal, bound: Bound): Promise<{ runId: string }> {
  const { binding, secrets } = bound;
  const { runId, skill, strategy, intent } = binding;
  requireRole(by, 'operator', 'ask for a run');
  refuseMissing(bound);
  if (policyOf(tx.config, null).autonomy === 'shadow' && strategy !== 'fake')
    throw new Refusal(
      'conflict',
      joinSentences(SHADOW_MODE, text('Set it to approve first.', '请先将其设为 approve。')),
    );
  const state = replay(binding, []);
  const flawed = whyNotTargets(scopeOf(state)?.targets ?? []);
  if (flawed)
    throw new Refusal(
      'invalid',
      text(`${skill.name} cannot run: ${flawed.en}.`, `${skill.name} 无法执行：${flawed['zh-CN']}。`),
    );
  clusterTargetsOf(runner, state);

  const asked = next(state) as Extract<Fact, { phase: 'asked' }>;
  apply(state, asked);
  const about = { procedure: skill.name, requestedBy: by.name, startedAt: tx.now };
  await tx.db.insert(runs).values({ id: runId, ...about, status: 'waiting', question: asked.question });
  await tx.db
    .insert(procedureRuns)
    .values({ runId, binding, role: roleFor(binding), sealedSecrets: runner.vault.seal(secrets) });
  await append(tx, { runId, incidentId: null }, [entryOf(state, 0, asked)]);
  await publish(tx, runId, newsOf(state, asked));
  tx.audit({ actor: by.name, action: 'run.request', details: { runId, procedure: skill.name, intent, strategy } });
  return { runId };
}

export function create(runner: Runner, { by, sealed }: Sealed): Promise<{ runId: string }> {
  return auditRefusals(runner.store, { actor: by.name, action: 'run.request' }, async () => {
    const bound = await bindRequest(runner, sealed);
    return runner.store.transaction((tx) => insertRun(runner, tx, by, bound));
  });
}
