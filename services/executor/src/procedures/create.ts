// Previews a run, or makes one. Neither calls a back end: a new run waits for a person.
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
  runRequest,
  runWords,
  scopeOf,
  whyNotTargets,
} from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import { auditRefusals, procedureRuns, runs, type Tx } from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';
import { append } from '../engine/journal.ts';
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
  if (file && existsSync(file)) bound.binding.notes.push(runWords(bound.binding).checkpointFound(file));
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
  if (missing.length > 0)
    throw new Refusal(
      'invalid',
      `${skill.name} needs ${missing.join(', ')}. Add what is missing to the parameters (--params FILE).`,
    );
}

/** Stores a new run, waiting at its first question. */
export async function insertRun(runner: Runner, tx: Tx, by: Principal, bound: Bound): Promise<{ runId: string }> {
  const { binding, secrets } = bound;
  const { runId, skill, strategy, intent } = binding;
  requireRole(by, 'operator', 'ask for a run');
  refuseMissing(bound);
  if (policyOf(tx.config, null).autonomy === 'shadow' && strategy !== 'fake')
    throw new Refusal('conflict', 'Autonomy is shadow, so nothing runs. Set it to approve first.');
  const state = replay(binding, []);
  const flawed = whyNotTargets(scopeOf(state)?.targets ?? []);
  if (flawed) throw new Refusal('invalid', `${skill.name} cannot run: ${flawed}.`);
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
