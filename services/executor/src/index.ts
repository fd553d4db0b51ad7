// Dry-runs, runs and verifies plans, and runs procedures. It is the only holder of write credentials.

import { findClusterConfig, loadProcedures } from '@dod/config';
import {
  cancelRunRequest,
  createRunRequest,
  executeAuthorizedCommandRequest,
  importRunCheckpointRequest,
  listAvailableProceduresRequest,
  listProceduresRequest,
  planApprovedTask,
  previewActionsRequest,
  previewProcedurePlanRequest,
  previewRunRequest,
  runConfirmedTask,
} from '@dod/events';
import { HOUR_MS, SECOND_MS, type StartedService } from '@dod/runtime';
import { removeStaleParameterFiles } from './backends/index.ts';
import { executeAuthorisedNodeCommand } from './commands/execute-node-command.ts';
import type { Dependencies } from './dependencies.ts';
import { startEngine } from './engine/index.ts';
import { createHelmClient } from './helm/client.ts';
import { createHelmRollbackStep, type KubernetesAndHelmClients } from './helm/rollback.ts';
import { createKubernetesClientLookup } from './kubernetes/client.ts';
import { createPausedSyncReminder, trackPausedSync } from './kubernetes/paused-syncs.ts';
import { previewKubernetesActions } from './kubernetes/preview.ts';
import { createConfigAndRestartStep } from './kubernetes/reader-restarts.ts';
import { createKubernetesStep } from './kubernetes/step.ts';
import { loadRunStrategy } from './load-run-strategy.ts';
import { listAllProcedures } from './procedures/bind-parameters.ts';
import { cancelProcedureRun } from './procedures/cancel.ts';
import type { ProcedureEngineContext } from './procedures/context.ts';
import { createProcedureRun, previewProcedure } from './procedures/create-run.ts';
import { resumeFromCheckpoint } from './procedures/resume.ts';
import { previewSop } from './procedures/sop-as-plan.ts';
import { alertOnStalledRuns, hasOnlyWebhooks } from './procedures/stalled-run-alerts.ts';
import { summarizeProcedure, toAvailableProcedure } from './procedures/summary.ts';
import { deleteOldRuns } from './retention.ts';

export async function start(dependencies: Dependencies): Promise<StartedService> {
  const { config, bus, store, clock, lifetime, processLifetime, redact } = dependencies;
  const { signal } = processLifetime;
  const getClient = createKubernetesClientLookup({ ...dependencies, signal });

  const getClients = (cluster: string): KubernetesAndHelmClients => ({
    api: getClient(cluster),
    helm: createHelmClient(dependencies, cluster),
  });
  const createStep: ProcedureEngineContext['createStep'] = (cluster, action, at) => {
    const name = findClusterConfig(config, cluster)?.name ?? cluster;
    if (action.type === 'update_config' && action.restart)
      return createConfigAndRestartStep(getClient(cluster), name, action, at);
    return action.type === 'helm_rollback'
      ? createHelmRollbackStep(getClients(cluster), name, action, at)
      : trackPausedSync(dependencies, cluster, createKubernetesStep(getClient(cluster), name, action, at));
  };
  const dryRun: ProcedureEngineContext['preview'] = (cluster, actions) =>
    previewKubernetesActions(getClients(cluster), actions, clock(), redact, config.language);
  const context: ProcedureEngineContext = {
    ...dependencies,
    signal,
    createStep,
    preview: dryRun,
    procedures: await loadProcedures(config),
  };
  const runs = startEngine(context, dependencies, (runId) => loadRunStrategy(context, runId));
  lifetime.spawn('config files', removeStaleParameterFiles);
  lifetime.every('paused syncs', SECOND_MS, createPausedSyncReminder(dependencies, getClient));
  lifetime.every('retention', HOUR_MS, () => deleteOldRuns(dependencies));
  if (hasOnlyWebhooks(config))
    lifetime.every('unwatched runs', 2 * SECOND_MS, () => store.transaction(alertOnStalledRuns));

  bus.answer(lifetime, listProceduresRequest, async ({ language = 'en' }) =>
    [...(await listAllProcedures(context)).values()].map((one) => summarizeProcedure(one, language)),
  );
  bus.answer(lifetime, listAvailableProceduresRequest, async () =>
    [...(await listAllProcedures(context)).values()].map(toAvailableProcedure),
  );
  bus.answer(lifetime, previewRunRequest, (request) => previewProcedure(context, request));
  bus.answer(lifetime, createRunRequest, (request) => createProcedureRun(context, request));
  bus.answer(lifetime, importRunCheckpointRequest, (request) => resumeFromCheckpoint(context, request));
  bus.answer(lifetime, cancelRunRequest, (request) => cancelProcedureRun(context, request).finally(() => runs.wake()));
  bus.subscribe(lifetime, runConfirmedTask, { batch: async () => runs.wake(), size: 100 });
  bus.answer(lifetime, previewActionsRequest, ({ cluster, actions }) => dryRun(cluster, actions));
  bus.answer(lifetime, previewProcedurePlanRequest, ({ cluster, procedure }) =>
    previewSop(context, cluster, procedure),
  );
  bus.answer(lifetime, executeAuthorizedCommandRequest, ({ commandId }) =>
    executeAuthorisedNodeCommand(dependencies, commandId),
  );
  bus.subscribe(lifetime, planApprovedTask, { batch: async () => runs.wake(), size: 100 });
  return {};
}
