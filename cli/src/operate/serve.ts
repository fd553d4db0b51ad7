import { warningsAbout } from '@dod/config';
import { givenTokens, requiredAddress, variable } from '../environment.ts';
import type { ServiceName } from '../service-names.ts';
import { startServices } from '../services.ts';
import { runDaemon } from './daemon.ts';
import type { Options } from './index.ts';
import { assertMigrated } from './migrate.ts';

const NEEDED_TOKENS: Partial<Record<ServiceName, string>> = { ingest: 'DOD_INGEST_TOKEN', console: 'DOD_ADMIN_TOKEN' };

export async function serve(name: ServiceName, options: Options): Promise<void> {
  const tokens = givenTokens();
  const needed = NEEDED_TOKENS[name];
  if (needed && !variable(needed)) {
    throw new Error(`${name} needs ${needed}. Set it to a long random value, such as from: openssl rand -hex 24`);
  }
  const natsUrl = requiredAddress('NATS_URL');
  const databaseUrl = name === 'ingest' ? undefined : requiredAddress('DATABASE_URL');
  // Copies must agree on the key, so without one they use another secret that they all hold.
  const redactionKey = variable('DOD_REDACTION_KEY') ?? `${databaseUrl ?? tokens.ingestToken}`;

  await runDaemon(options, async (daemon) => {
    const surroundings = await daemon.listen();
    const { config, log, listener } = surroundings;
    for (const warning of warningsAbout(config)) log.warn(warning);
    log.info({ service: name, url: listener.url }, 'listening');

    const services = await daemon.patiently(async () => {
      if (databaseUrl) await assertMigrated(databaseUrl);
      return startServices({ ...surroundings, ...tokens, names: [name], natsUrl, databaseUrl, redactionKey });
    });
    daemon.onStop(() => services.stop());
    log.info({ service: name, url: listener.url }, 'ready');
  });
}
