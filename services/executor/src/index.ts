// Dry-runs, runs and verifies plans, and runs procedures. It is the only holder of write credentials.

import { findCluster, loadProcedures } from '@dod/config';
import {
  cancelRun,
  createRun,
  executeNodeCommand,
  importCheckpoint,
  listOffers,
  listProcedures,
  planApproved,
  previewActions,
  previewProcedurePlan,
  previewRun,
  runConfirmed,
} from '@dod/events';
import { SECOND, type Service } from '@dod/runtime';
import { removeLeftConfigFiles } from './backends/index.ts';
import { executeCommand } from './commands/execute.ts';
import { courseOf } from './courses.ts';
import type { Dependencies } from './dependencies.ts';
import { startEngine } from './engine/index.ts';
import { createApis } from './kubernetes/api.ts';
import { pausedSyncReminder, watched } from './kubernetes/paused-syncs.ts';
import { preview } from './kubernetes/preview.ts';
import { kubernetesStep } from './kubernetes/step.ts';
import { proceduresOf } from './procedures/bind.ts';
import { cancel } from './procedures/cancel.ts';
import { create, previewProcedure } from './procedures/create.ts';
import type { Runner } from './procedures/runner.ts';
import { previewSop } from './procedures/sop.ts';
import { offerOf, summaryOf } from './procedures/summary.ts';
import { takeUp } from './procedures/take-up.ts';
import { alertOnRuns, hasOnlyWebhooks } from './procedures/unwatched.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  const { config, bus, store, clock, lifetime, redact } = dependencies;
  const { signal } = lifetime;
  const apiOf = createApis({ ...dependencies, signal });

  const stepOf: Runner['stepOf'] = (cluster, action, at) =>
    watched(
      dependencies,
      cluster,
      kubernetesStep(apiOf(cluster), findCluster(config, cluster)?.name ?? cluster, action, at),
    );
  const dryRun: Runner['preview'] = (cluster, actions) => preview(apiOf(cluster), actions, clock(), redact);
  const runner: Runner = { ...dependencies, signal, stepOf, preview: dryRun, procedures: await loadProcedures(config) };
  const runs = startEngine(runner, lifetime, (runId) => courseOf(runner, runId));
  lifetime.spawn('config files', removeLeftConfigFiles);
  lifetime.every('paused syncs', SECOND, pausedSyncReminder(dependencies, apiOf));
  if (hasOnlyWebhooks(config)) lifetime.every('unwatched runs', 2 * SECOND, () => store.transaction(alertOnRuns));

  bus.answer(lifetime, listProcedures, async () => [...(await proceduresOf(runner)).values()].map(summaryOf));
  bus.answer(lifetime, listOffers, async () => [...(await proceduresOf(runner)).values()].map(offerOf));
  bus.answer(lifetime, previewRun, (request) => previewProcedure(runner, request));
  bus.answer(lifetime, createRun, (request) => create(runner, request));
  bus.answer(lifetime, importCheckpoint, (request) => takeUp(runner, request));
  bus.answer(lifetime, cancelRun, (request) => cancel(runner, request).finally(() => runs.wake()));
  bus.subscribe(lifetime, runConfirmed, { batch: async () => runs.wake(), size: 100 });
  bus.answer(lifetime, previewActions, ({ cluster, actions }) => dryRun(cluster, actions));
  bus.answer(lifetime, previewProcedurePlan, ({ cluster, procedure }) => previewSop(runner, cluster, procedure));
  bus.answer(lifetime, executeNodeCommand, ({ commandId }) => executeCommand(dependencies, commandId));
  bus.subscribe(lifetime, planApproved, { batch: async () => runs.wake(), size: 100 });
  return {};
}
