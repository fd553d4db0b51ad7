import { listConfigWarnings } from '@dod/config';
import { readEnv, readTokensFromEnv, requireServerUrlFromEnv } from '../env-variables.ts';
import { translate } from '../language.ts';
import type { ServiceName } from '../service-names.ts';
import { startServices } from '../start-services.ts';
import { runDaemon } from './daemon.ts';
import type { ServerCommandOptions } from './index.ts';
import { assertDatabaseMigrated } from './migrate.ts';

const NEEDED_TOKENS: Partial<Record<ServiceName, string>> = { ingest: 'DOD_INGEST_TOKEN', console: 'DOD_ADMIN_TOKEN' };

export async function runServeCommand(name: ServiceName, options: ServerCommandOptions): Promise<void> {
  const tokens = readTokensFromEnv();
  const needed = NEEDED_TOKENS[name];
  if (needed && !readEnv(needed)) {
    throw new Error(
      translate(
        `${name} needs ${needed}. Set it to a long random value, such as from: openssl rand -hex 24`,
        `${name} 需要 ${needed}。请设为足够长的随机值，例如：openssl rand -hex 24`,
      ),
    );
  }
  const natsUrl = requireServerUrlFromEnv('NATS_URL');
  const databaseUrl = name === 'ingest' ? undefined : requireServerUrlFromEnv('DATABASE_URL');
  // Copies must agree on the key, so without one they use another secret that they all hold.
  const redactionKey = readEnv('DOD_REDACTION_KEY') ?? `${databaseUrl ?? tokens.ingestToken}`;

  await runDaemon(options, async (daemon) => {
    const context = await daemon.listen();
    const { config, log, listener } = context;
    for (const warning of listConfigWarnings(config)) log.warn(warning);
    log.info({ service: name, url: listener.url }, 'listening');

    const services = await daemon.retryDuringOutage(async () => {
      if (databaseUrl) await assertDatabaseMigrated(databaseUrl);
      return startServices({ ...context, ...tokens, names: [name], natsUrl, databaseUrl, redactionKey });
    });
    daemon.supervise(services, context);
    log.info({ service: name, url: listener.url }, 'ready');
  });
}
