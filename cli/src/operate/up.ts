import { rmSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { hasCluster } from '@dod/cluster';
import { warningsAbout } from '@dod/config';
import { Outage, SECOND } from '@dod/runtime';
import { type LocalServer, type ServerOptions, startNats, startPostgres } from '@dod/servers';
import { migrate } from '@dod/store';
import { dataFolder, keptSecret, type Running, runningFile, serverPassword, writePrivate } from '../data-folder.ts';
import { address, givenTokens, NO_CLUSTER, variable } from '../environment.ts';
import { SERVICE_NAMES } from '../service-names.ts';
import { preloadServices, startServices } from '../services.ts';
import { type Daemon, runDaemon } from './daemon.ts';
import { assertWritable } from './disk.ts';
import type { Options } from './index.ts';
import { MIGRATIONS } from './migrate.ts';
import { takeFolder } from './take-folder.ts';
import { welcome } from './welcome.ts';

/** Someone is watching, so a server that stays away is an error, where `dod serve` would go on waiting. */
const PATIENCE_MS = 5 * SECOND;

/** The addresses of Postgres and NATS: those given, or those of servers started here. */
async function serversFor(folder: string, daemon: Daemon): Promise<{ databaseUrl: string; natsUrl: string }> {
  const { log } = daemon;
  async function own(name: string, start: (options: ServerOptions) => Promise<LocalServer>): Promise<string> {
    const server = await start({ folder: join(folder, name), password: serverPassword(folder), log });
    daemon.onStop(() => server.stop());
    return server.url;
  }
  const [givenDatabase, givenNats] = [address('DATABASE_URL'), address('NATS_URL')];
  const database = Promise.resolve(givenDatabase ?? own('postgres', startPostgres));
  const nats = Promise.resolve(givenNats ?? own('nats', startNats));
  // If one fails, the other must have finished starting before it can be stopped.
  await Promise.allSettled([database, nats]);
  return { databaseUrl: await database, natsUrl: await nats };
}

/** Starts the servers and every service, on a folder that this process has taken. */
export async function startAll(
  folder: string,
  options: Options,
  daemon: Daemon,
): Promise<{ url: string; publicUrl: string; adminToken: string; ingestToken: string }> {
  const given = givenTokens();
  const forget = (): void => rmSync(runningFile(folder), { force: true });
  forget();
  const surroundings = await daemon.listen();
  const { log, kubeconfig, listener, publicUrl } = surroundings;
  const adminToken = given.adminToken ?? keptSecret(folder, 'admin-token');
  const ingestToken = given.ingestToken ?? keptSecret(folder, 'ingest-token');
  const redactionKey = variable('DOD_REDACTION_KEY') ?? keptSecret(folder, 'redaction-key');
  preloadServices();
  const servers = await serversFor(folder, daemon);

  const services = await daemon.patiently(async () => {
    await migrate(servers.databaseUrl, MIGRATIONS);
    return startServices({
      ...surroundings,
      ...servers,
      names: SERVICE_NAMES,
      adminToken,
      ingestToken,
      redactionKey,
      demo: options.demo,
      checks: address('DATABASE_URL') && address('NATS_URL') ? {} : { disk: () => assertWritable(folder) },
    });
  }, PATIENCE_MS);
  daemon.onStop(() => services.stop());

  const configFile = options.config ? resolve(options.config) : undefined;
  const running: Running = {
    pid: process.pid,
    url: listener.url,
    adminToken,
    configFile,
    ownNats: !address('NATS_URL'),
    kubeconfig: kubeconfig
      ?.split(delimiter)
      .map((path) => resolve(path))
      .join(delimiter),
    ...servers,
  };
  writePrivate(runningFile(folder), JSON.stringify(running));
  daemon.onStop(forget);

  log.info({ url: listener.url }, 'ready');
  return { url: listener.url, publicUrl, adminToken, ingestToken };
}

async function start(options: Options, daemon: Daemon): Promise<void> {
  const folder = dataFolder(options.dataDir);
  const given = givenTokens();
  await takeFolder(folder);
  const { url, publicUrl, ingestToken } = await startAll(folder, options, daemon);
  const { config } = daemon;
  process.stdout.write(
    welcome({
      url,
      publicUrl,
      folder,
      adminTokenPlace: given.adminToken ? 'DOD_ADMIN_TOKEN' : join(folder, 'admin-token'),
      ingestToken,
      warnings: [
        ...warningsAbout(config),
        ...(hasCluster(variable('KUBECONFIG')) || config.clusters.some(({ gateway }) => gateway) ? [] : [NO_CLUSTER]),
      ],
    }),
  );
}

export async function up(options: Options): Promise<void> {
  await runDaemon(options, (daemon) => start(options, daemon)).catch((error: unknown) => {
    if (!(error instanceof Outage)) throw error;
    throw new Error(`${error.message}\nCheck DATABASE_URL and NATS_URL, or unset them to have dod up run its own.`);
  });
}
