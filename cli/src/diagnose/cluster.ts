import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { apiSource, connectCluster, loadRecording, replay } from '@dod/cluster';
import type { Inquiry } from '@dod/investigation';
import { createRedactor } from '@dod/observations';
import type { Options } from './diagnose.ts';

export interface OpenCluster extends Pick<Inquiry, 'source' | 'now'> {
  /** What is investigated when the command line does not say. */
  usualScope(this: void): Promise<Inquiry['scope']>;
}

/** A person at a terminal expects kubectl's default file. The services never read it. */
function findKubeconfig(): string | undefined {
  const usual = join(homedir(), '.kube', 'config');
  return process.env.KUBECONFIG || (existsSync(usual) ? usual : undefined);
}

export async function openCluster({ from, context, namespace }: Options, budget: AbortSignal): Promise<OpenCluster> {
  const redact = createRedactor(randomUUID());
  const now = new Date();
  if (from !== undefined) {
    const replayed = replay(await loadRecording(from), redact, namespace, now);
    return { ...replayed, usualScope: async () => replayed.scope };
  }
  const api = connectCluster({ kubeconfig: findKubeconfig(), context });
  return {
    source: apiSource(api, redact, budget),
    now,
    // A kubeconfig that cannot be used fails every read as well, and the report then says why.
    usualScope: async () => ({ namespace: await api.defaultNamespace().catch(() => 'default') }),
  };
}
