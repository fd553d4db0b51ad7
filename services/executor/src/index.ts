// Dry-runs, runs and verifies plans, and runs procedures. It is the only holder of write credentials.

import { findCluster, loadProcedures } from '@dod/config';
import {
  cancelRun,
  createRun,
  executeNodeCommand,
  importCheckpoint,
  listAvailableProcedures,
  listProcedures,
  planApproved,
  previewActions,
  previewProcedurePlan,
  previewRun,
  runConfirmed,
} from '@dod/events';
import { SECOND, type Service } from '@dod/runtime';
import { removeStaleConfigFiles } from './backends/index.ts';
import { executeCommand } from './commands/execute.ts';
import type { Dependencies } from './dependencies.ts';
import { startEngine } from './engine/index.ts';
import { createHelmClient } from './helm/client.ts';
import { type ClusterClients, createHelmRollbackStep } from './helm/rollback.ts';
import { createKubernetesClients } from './kubernetes/client.ts';
import { createPausedSyncReminder, trackPausedSync } from './kubernetes/paused-syncs.ts';
import { previewKubernetesActions } from './kubernetes/preview.ts';
import { createKubernetesStep } from './kubernetes/step.ts';
import { listAllProcedures } from './procedures/bind.ts';
import { cancelProcedureRun } from './procedures/cancel.ts';
import type { ExecutorContext } from './procedures/context.ts';
import { createProcedureRun, previewProcedure } from './procedures/create.ts';
import { resumeFromCheckpoint } from './procedures/resume.ts';
import { alertOnStalledRuns, hasOnlyWebhooks } from './procedures/run-alerts.ts';
import { previewSop } from './procedures/sop.ts';
import { summarizeProcedure, toChatProcedure } from './procedures/summary.ts';
import { loadRunStrategy } from './run-strategies.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  const { config, bus, store, clock, lifetime, processLifetime, redact } = dependencies;
  const { signal } = processLifetime;
  const getClient = createKubernetesClients({ ...dependencies, signal });

  const getClients = (cluster: string): ClusterClients => ({
    api: getClient(cluster),
    helm: createHelmClient(dependencies, cluster),
  });
  const createStep: ExecutorContext['createStep'] = (cluster, action, at) => {
    const name = findCluster(config, cluster)?.name ?? cluster;
    return action.type === 'helm_rollback'
      ? createHelmRollbackStep(getClients(cluster), name, action, at)
      : trackPausedSync(dependencies, cluster, createKubernetesStep(getClient(cluster), name, action, at));
  };
  const dryRun: ExecutorContext['preview'] = (cluster, actions) =>
    previewKubernetesActions(getClients(cluster), actions, clock(), redact);
  const context: ExecutorContext = {
    ...dependencies,
    signal,
    createStep,
    preview: dryRun,
    procedures: await loadProcedures(config),
  };
  const runs = startEngine(context, dependencies, (runId) => loadRunStrategy(context, runId));
  lifetime.spawn('config files', removeStaleConfigFiles);
  lifetime.every('paused syncs', SECOND, createPausedSyncReminder(dependencies, getClient));
  if (hasOnlyWebhooks(config))
    lifetime.every('unwatched runs', 2 * SECOND, () => store.transaction(alertOnStalledRuns));

  bus.answer(lifetime, listProcedures, async () =>
    [...(await listAllProcedures(context)).values()].map(summarizeProcedure),
  );
  bus.answer(lifetime, listAvailableProcedures, async () =>
    [...(await listAllProcedures(context)).values()].map(toChatProcedure),
  );
  bus.answer(lifetime, previewRun, (request) => previewProcedure(context, request));
  bus.answer(lifetime, createRun, (request) => createProcedureRun(context, request));
  bus.answer(lifetime, importCheckpoint, (request) => resumeFromCheckpoint(context, request));
  bus.answer(lifetime, cancelRun, (request) => cancelProcedureRun(context, request).finally(() => runs.wake()));
  bus.subscribe(lifetime, runConfirmed, { batch: async () => runs.wake(), size: 100 });
  bus.answer(lifetime, previewActions, ({ cluster, actions }) => dryRun(cluster, actions));
  bus.answer(lifetime, previewProcedurePlan, ({ cluster, procedure }) => previewSop(context, cluster, procedure));
  bus.answer(lifetime, executeNodeCommand, ({ commandId }) => executeCommand(dependencies, commandId));
  bus.subscribe(lifetime, planApproved, { batch: async () => runs.wake(), size: 100 });
  return {};
}
