import { rmSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { isClusterConfigured } from '@dod/cluster';
import { listConfigWarnings } from '@dod/config';
import { Outage, SECOND_MS } from '@dod/runtime';
import { type LocalServer, type LocalServerOptions, startNats, startPostgres } from '@dod/servers';
import { migrate } from '@dod/store';
import {
  getRunningInstanceFilePath,
  type RunningInstance,
  readEmbeddedServerPassword,
  readOrCreateSecret,
  resolveDataFolder,
  writePrivateFile,
} from '../data-folder.ts';
import { noClusterMessage, readEnv, readServerUrlFromEnv, readTokensFromEnv } from '../env-variables.ts';
import { getLanguage, setLanguageChoice, translate } from '../language.ts';
import { SERVICE_NAMES } from '../service-names.ts';
import { preloadServices, startServices } from '../start-services.ts';
import { KEY_NAMES } from './backup-keys.ts';
import { assertPromptsAndProceduresLoad } from './config-check.ts';
import { type Daemon, runDaemon } from './daemon.ts';
import { assertFolderWritable } from './disk-check.ts';
import type { ServerCommandOptions } from './index.ts';
import { lockDataFolder } from './lock-data-folder.ts';
import { MIGRATIONS_DIR } from './migrate.ts';
import { formatStartupBanner } from './startup-banner.ts';

/** `dod up` is interactive, so it gives up on an unreachable server. `dod serve` keeps waiting. */
const STARTUP_TIMEOUT_MS = 5 * SECOND_MS;

/** The addresses of Postgres and NATS: those given, or those of servers started here. */
async function ensureServers(folder: string, daemon: Daemon): Promise<{ databaseUrl: string; natsUrl: string }> {
  const { log } = daemon;
  async function startLocal(
    name: string,
    start: (options: LocalServerOptions) => Promise<LocalServer>,
  ): Promise<string> {
    const server = await start({ folder: join(folder, name), password: readEmbeddedServerPassword(folder), log });
    daemon.onStop(() => server.stop());
    return server.url;
  }
  const [givenDatabase, givenNats] = [readServerUrlFromEnv('DATABASE_URL'), readServerUrlFromEnv('NATS_URL')];
  const database = Promise.resolve(givenDatabase ?? startLocal('postgres', startPostgres));
  const nats = Promise.resolve(givenNats ?? startLocal('nats', startNats));
  // If one fails, the other must have finished starting before it can be stopped.
  await Promise.allSettled([database, nats]);
  return { databaseUrl: await database, natsUrl: await nats };
}

/** Starts the servers and every service, on a data folder that this process has locked. */
export async function startAllServices(
  folder: string,
  options: ServerCommandOptions,
  daemon: Daemon,
): Promise<{ url: string; publicUrl: string; adminToken: string; ingestToken: string }> {
  const given = readTokensFromEnv();
  const removeInstanceFile = (): void => rmSync(getRunningInstanceFilePath(folder), { force: true });
  removeInstanceFile();
  const context = await daemon.listen();
  const { log, kubeconfig, listener, publicUrl } = context;
  const adminToken = given.adminToken ?? readOrCreateSecret(folder, 'admin-token');
  const ingestToken = given.ingestToken ?? readOrCreateSecret(folder, 'ingest-token');
  const redactionKey = readEnv('DOD_REDACTION_KEY') ?? readOrCreateSecret(folder, 'redaction-key');
  preloadServices();
  const servers = await ensureServers(folder, daemon);

  const services = await daemon.retryDuringOutage(async () => {
    await migrate(servers.databaseUrl, MIGRATIONS_DIR);
    return startServices({
      ...context,
      ...servers,
      names: SERVICE_NAMES,
      adminToken,
      ingestToken,
      redactionKey,
      demo: options.demo,
      checks:
        readServerUrlFromEnv('DATABASE_URL') && readServerUrlFromEnv('NATS_URL')
          ? {}
          : { disk: () => assertFolderWritable(folder) },
    });
  }, STARTUP_TIMEOUT_MS);
  daemon.supervise(services, context, assertPromptsAndProceduresLoad);

  const configFile = options.config ? resolve(options.config) : undefined;
  const running: RunningInstance = {
    pid: process.pid,
    url: listener.url,
    adminToken,
    configFile,
    language: daemon.config.language,
    keysFromEnv: KEY_NAMES.filter(readEnv),
    ownNats: !readServerUrlFromEnv('NATS_URL'),
    kubeconfig: kubeconfig
      ?.split(delimiter)
      .map((path) => resolve(path))
      .join(delimiter),
    ...servers,
  };
  writePrivateFile(getRunningInstanceFilePath(folder), JSON.stringify(running));
  daemon.onStop(removeInstanceFile);

  log.info({ url: listener.url }, 'ready');
  return { url: listener.url, publicUrl, adminToken, ingestToken };
}

async function start(options: ServerCommandOptions, daemon: Daemon): Promise<void> {
  const folder = resolveDataFolder(options.dataDir);
  const given = readTokensFromEnv();
  await lockDataFolder(folder);
  const { url, publicUrl, ingestToken } = await startAllServices(folder, options, daemon);
  const { config } = daemon;
  setLanguageChoice({ configured: config.language });
  process.stdout.write(
    formatStartupBanner({
      url,
      publicUrl,
      folder,
      adminTokenPlace: given.adminToken ? 'DOD_ADMIN_TOKEN' : join(folder, 'admin-token'),
      ingestToken,
      warnings: [
        ...listConfigWarnings(config, getLanguage()),
        ...(isClusterConfigured(readEnv('KUBECONFIG')) || config.clusters.some(({ gateway }) => gateway)
          ? []
          : [noClusterMessage()]),
      ],
    }),
  );
}

export async function runUpCommand(options: ServerCommandOptions): Promise<void> {
  await runDaemon(options, (daemon) => start(options, daemon)).catch((error: unknown) => {
    if (!(error instanceof Outage)) throw error;
    throw new Error(
      translate(
        `${error.message}\nCheck DATABASE_URL and NATS_URL, or unset them to have dod up run its own.`,
        `${error.message}\n请检查 DATABASE_URL 和 NATS_URL，或取消这两个变量，让 dod up 启动自己的服务器。`,
      ),
    );
  });
}
