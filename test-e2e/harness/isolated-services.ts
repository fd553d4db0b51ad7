// The services as they are deployed: each with its own Postgres role and NATS user, set up by the dod command.
import { randomUUID } from 'node:crypto';
import { createHttpListener, SERVICE_NAMES, type ServiceName, startServices } from '@dod/cli';
import { parseConfig } from '@dod/config';
import { createTestDatabase, startTestNats } from '@dod/servers/testing';
import { getPostgresRoleName } from '@dod/store';
import { createLogger, createMetrics } from '@dod/telemetry';
import pg from 'pg';
import { stringify } from 'yaml';
import { runDod } from './dod-command.ts';
import { createApiClient } from './system.ts';

export type IsolatedServices = Awaited<ReturnType<typeof startIsolatedServices>>;

export async function queryDatabase(url: string, text: string) {
  const client = new pg.Client(url);
  await client.connect();
  return client.query(text).finally(() => client.end());
}

function withCredentials(url: string, username: string, password: string) {
  return Object.assign(new URL(url), { username, password }).href;
}

async function runDodForOutput(args: string[], env?: Record<string, string>) {
  const { code, stdout, stderr } = await runDod(args, { env });
  if (code !== 0) throw new Error(stderr);
  return stdout;
}

async function newCredentials(): Promise<Record<string, string>> {
  const lines = (await runDodForOutput(['credentials'])).trim().split('\n');
  return Object.fromEntries(lines.map((line) => line.split('=')));
}

export async function startIsolatedServices(given: object, kubeconfig?: string) {
  const [variables, database] = await Promise.all([newCredentials(), createTestDatabase()]);
  const name = new URL(database.url).pathname.slice(1);
  // As on a managed Postgres, the owner is no superuser.
  const password = randomUUID();
  await queryDatabase(
    database.url,
    `create role ${name} login createrole password '${password}';
    alter database ${name} owner to ${name}; alter schema public owner to ${name}`,
  );
  const ownerUrl = withCredentials(database.url, name, password);
  const migrate = (env = {}) =>
    runDodForOutput(['migrate', '--roles'], { ...variables, DATABASE_URL: ownerUrl, ...env });
  const [users] = await Promise.all([runDodForOutput(['nats-users'], variables), migrate()]);
  const nats = await startTestNats(JSON.parse(users));

  const findPassword = (server: string, service: ServiceName) =>
    variables[`${server}_PASSWORD_${service.toUpperCase().replace('-', '_')}`]!;
  const natsUrl = (service: ServiceName) => withCredentials(nats.url, service, findPassword('NATS', service));
  const databaseUrl = (service: ServiceName) =>
    withCredentials(database.url, getPostgresRoleName(name, service), findPassword('POSTGRES', service));

  const problems: object[] = [];
  const log = createLogger('warn', { write: (line) => void problems.push(JSON.parse(line)) });
  const urls = new Map<ServiceName, string>();
  const cleanUps: (() => Promise<unknown>)[] = [];
  async function stopServices() {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  }
  async function stop() {
    await stopServices();
    await nats.remove();
    await database.remove();
  }

  async function restart(settings: object) {
    await stopServices();
    const config = parseConfig(stringify(settings));
    for (const service of SERVICE_NAMES) {
      const metrics = createMetrics({ process: false });
      const listener = await createHttpListener({ host: '127.0.0.1', port: 0, log, metrics });
      cleanUps.push(() => listener.close());
      urls.set(service, listener.url);
      const services = await startServices({
        names: [service],
        natsUrl: natsUrl(service),
        databaseUrl: service === 'ingest' ? undefined : databaseUrl(service),
        redactionKey: variables.DOD_REDACTION_KEY!,
        adminToken: variables.DOD_ADMIN_TOKEN,
        ingestToken: variables.DOD_INGEST_TOKEN,
        publicUrl: listener.url,
        clock: () => new Date(),
        listener,
        config,
        log,
        metrics,
        kubeconfig: ['diagnose', 'executor'].includes(service) ? kubeconfig : undefined,
      });
      cleanUps.push(() => services.stop());
    }
  }
  try {
    await restart(given);
  } catch (error) {
    await stop();
    throw error;
  }
  const urlOf = (service: ServiceName) => urls.get(service)!;

  return {
    url: urlOf('console'),
    ingestUrl: urlOf('ingest'),
    adminToken: variables.DOD_ADMIN_TOKEN!,
    api: (method: string, path: string, body?: unknown) =>
      path.startsWith('/webhook/')
        ? createApiClient(urlOf('ingest'))(method, path, body, variables.DOD_INGEST_TOKEN)
        : createApiClient(urlOf('console'))(method, path, body, variables.DOD_ADMIN_TOKEN),
    /** The warnings and errors that the services have logged. */
    problems,
    ownerUrl,
    natsUrl,
    databaseUrl,
    migrate,
    restart,
    stopServices,
    stop,
  };
}
