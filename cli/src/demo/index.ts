// `dod up --demo`: the real services and servers, with a simulated cluster and alerts of its own.

import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { sendRequest } from '@dod/runtime';
import { dataFolder, demoFolder } from '../data-folder.ts';
import { type Daemon, runDaemon } from '../operate/daemon.ts';
import type { Options } from '../operate/index.ts';
import { takeFolder } from '../operate/take-folder.ts';
import { startAll } from '../operate/up.ts';
import { startCluster } from './cluster.ts';
import { SCENES, type Scene, sceneFile, webhookFor } from './scenes.ts';

/** With the ingest token, real alerts could land in the demo and be thrown away with it. */
const IGNORED = ['DATABASE_URL', 'NATS_URL', 'DOD_INGEST_TOKEN'];

const welcome = (link: string, folder: string): string => `dod-agent is ready, as a DEMO.

  Open  ${link}

${SCENES.length} recorded incidents are being diagnosed. Open one that waits for approval, and approve its fix.
The cluster is simulated. Your own configuration, cluster, chats and database are not used.
The demo's data is in ${folder}, and each demo starts afresh.

Ctrl-C stops everything.
`;

/** Takes every page and card, and wakes nobody. */
async function startPager(): Promise<string> {
  const server = createServer((request, response) => request.resume().on('end', () => response.end()));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function start(options: Options, daemon: Daemon): Promise<void> {
  const folder = demoFolder(dataFolder(options.dataDir));
  await takeFolder(folder);
  for (const server of ['postgres', 'nats']) rmSync(join(folder, server), { recursive: true, force: true });

  const startsAt = new Date();
  process.env.KUBECONFIG = join(folder, 'kubeconfig');
  const cluster = await startCluster(process.env.KUBECONFIG, SCENES, (scene) => {
    post(scene, new Date()).catch((error: unknown) =>
      daemon.log.warn({ err: error }, "cannot resolve the demo's alerts"),
    );
  });
  daemon.onStop(() => cluster.stop());
  const { url, adminToken, ingestToken } = await startAll(folder, options, daemon);

  async function post(scene: Scene, endsAt?: Date): Promise<void> {
    const json = webhookFor(scene, startsAt, endsAt);
    const { ok, body } = await sendRequest({ url, path: '/webhook/alertmanager', token: ingestToken, json });
    if (!ok) throw new Error(`The demo's alerts were not accepted: ${body.toString()}`);
  }
  for (const scene of SCENES) await post(scene);
  process.stdout.write(welcome(`${url}/auth/demo?token=${encodeURIComponent(adminToken)}`, folder));
}

export async function demo(given: Options): Promise<void> {
  for (const name of IGNORED) delete process.env[name];
  // The link would scroll away under the log.
  process.env.DOD_LOG_LEVEL ||= 'warn';
  process.env.DOD_DEMO_PAGER = await startPager();
  const options = { ...given, config: sceneFile('dod.yaml') };
  await runDaemon(options, (daemon) => start(options, daemon));
}
