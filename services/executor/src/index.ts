// Dry-runs, runs and verifies plans. It is the only holder of write credentials.
import type { Bus } from '@dod/bus';
import { type Config, findCluster } from '@dod/config';
import { executeNodeCommand, planApproved, previewActions } from '@dod/events';
import type { Redact } from '@dod/observations';
import type { Clock, Lifetime, Service } from '@dod/runtime';
import type { Store } from '@dod/store';
import type { Logger, Metrics } from '@dod/telemetry';
import { executeCommand } from './commands/execute.ts';
import { startEngine } from './engine/index.ts';
import type { Engine } from './engine/run.ts';
import { createApis } from './kubernetes/api.ts';
import { preview } from './kubernetes/preview.ts';
import { kubernetesStep } from './kubernetes/step.ts';

export interface Dependencies {
  config: Config;
  bus: Bus;
  store: Store;
  log: Logger;
  metrics: Metrics;
  clock: Clock;
  lifetime: Lifetime;
  redact: Redact;
  kubeconfig: string | undefined;
}

export async function start(dependencies: Dependencies): Promise<Service> {
  const { config, bus, clock, lifetime, redact } = dependencies;
  const { signal } = lifetime;
  const apiOf = createApis({ ...dependencies, signal });

  const stepsOf: Engine['stepsOf'] = ({ cluster, actions }, approval) => {
    const name = findCluster(config, cluster)?.name ?? cluster;
    return actions.map((action) => kubernetesStep(apiOf(cluster), name, action, approval.createdAt));
  };
  const runs = startEngine({ ...dependencies, signal, stepsOf }, lifetime);

  bus.answer(lifetime, previewActions, ({ cluster, actions }) => preview(apiOf(cluster), actions, clock(), redact));
  bus.answer(lifetime, executeNodeCommand, ({ commandId }) => executeCommand(dependencies, commandId));
  bus.subscribe(lifetime, planApproved, { batch: async () => runs.wake(), size: 100 });
  return {};
}
