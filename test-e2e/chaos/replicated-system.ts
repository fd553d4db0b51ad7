// Two copies of each service, each in its own process, on one Postgres and a cluster of three NATS nodes.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SERVICE_NAMES, type ServiceName } from '@dod/cli';
import {
  eventually,
  findFreePort,
  MIGRATIONS_FOLDER,
  startNetworkLink,
  startTestNats,
  startTestPostgres,
} from '@dod/servers/testing';
import { migrate } from '@dod/store';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import pg from 'pg';
import { startDod } from '../harness/index.ts';
import { createApiClient } from '../harness/system.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';
import { startWebhookReceiver } from '../stand-ins/webhook-receiver.ts';

export type ReplicatedSystem = Awaited<ReturnType<typeof startReplicatedSystem>>;
type Server = Awaited<ReturnType<typeof startTestNats>>;

const TOKENS = { ingest: 'chaos-ingest-0123456789', console: 'chaos-admin-0123456789' };

async function startNatsNodes() {
  const ports = [await findFreePort(), await findFreePort(), await findFreePort()];
  const routes = ports.map((port) => `nats://127.0.0.1:${port}`);
  return Promise.all(
    ports.map((port, index) =>
      startTestNats({
        server_name: `n${index}`,
        // A node that advertised its own address would let the services go around their links.
        cluster: { name: 'chaos', listen: `127.0.0.1:${port}`, routes, no_advertise: true },
      }),
    ),
  );
}

async function withStreams<T>(
  nodes: Server[],
  work: (streams: Awaited<ReturnType<typeof jetstreamManager>>['streams']) => Promise<T>,
) {
  const { username: user, password: pass } = new URL(nodes[0]!.url);
  const connection = await connect({ servers: nodes.map(({ url }) => new URL(url).host), user, pass });
  try {
    return await work((await jetstreamManager(connection)).streams);
  } finally {
    await connection.close();
  }
}

/** Nodes that start together now and then form a cluster that cannot place three replicas. Then others are started. */
async function startNatsCluster(triesLeft = 5): Promise<Server[]> {
  const nodes = await startNatsNodes();
  try {
    await eventually(() => withStreams(nodes, (streams) => streams.add({ name: 'PLACED', num_replicas: 3 })), 10_000);
    return nodes;
  } catch (error) {
    await Promise.all(nodes.map((node) => node.remove()));
    if (triesLeft === 0) throw error;
    return startNatsCluster(triesLeft - 1);
  }
}

/** `kill -9` for a server and its workers. It stays down until `start`. */
async function crash(server: Server) {
  const pid = Number.parseInt(readFileSync(`${server.folder}.pid`, 'utf8'), 10);
  const table = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' });
  const workers = [...table.matchAll(new RegExp(`(\\d+) +${pid}$`, 'gm'))].map(([, worker]) => Number(worker));
  for (const one of [pid, ...workers]) {
    try {
      process.kill(one, 'SIGKILL');
    } catch {
      // A worker may have just ended by itself.
    }
  }
  await server.stop();
}

export async function startReplicatedSystem() {
  const folder = mkdtempSync(join(tmpdir(), 'dod-chaos-'));
  const [postgres, nats, cluster, receiver] = await Promise.all([
    startTestPostgres(),
    startNatsCluster(),
    startKubernetes(),
    startWebhookReceiver(),
  ]);
  await migrate(postgres.url, MIGRATIONS_FOLDER);
  const config = join(folder, 'dod.yaml');
  writeFileSync(config, JSON.stringify({ webhooks: [receiver.webhook], verification: { stable_for: '1s' } }));

  const natsUrl = nats.map(({ url }) => url).join();
  /** The first copies share one set of links to the servers, and the second copies another, as in two zones. */
  const links = await Promise.all(
    [0, 1].map(async () => ({
      Postgres: [await startNetworkLink(postgres.url)],
      NATS: await Promise.all(nats.map(({ url }) => startNetworkLink(url))),
    })),
  );
  const env = {
    KUBECONFIG: cluster.kubeconfig,
    DOD_CONFIG: config,
    DOD_INGEST_TOKEN: TOKENS.ingest,
    DOD_ADMIN_TOKEN: TOKENS.console,
  };
  function startCopy(name: ServiceName, index: number) {
    const { Postgres, NATS } = links[index]!;
    const servers = { DATABASE_URL: Postgres[0]!.url, NATS_URL: NATS.map(({ url }) => url).join() };
    return startDod(['serve', name], { env: { ...env, ...servers } });
  }
  const copies: { name: ServiceName; index: number; dod: Awaited<ReturnType<typeof startDod>> }[] = [];
  for (const name of SERVICE_NAMES) {
    const pair = await Promise.all([0, 1].map((index) => startCopy(name, index)));
    copies.push(...pair.map((dod, index) => ({ name, index, dod })));
  }
  const pool = new pg.Pool({ connectionString: postgres.url, connectionTimeoutMillis: 2000 });
  pool.on('error', () => {});
  let turn = 0;

  return {
    postgres,
    nats,
    cluster,
    receiver,
    copies,
    crash,
    links,
    rows: async (query: string, values?: unknown[]) => (await pool.query(query, values)).rows,
    /** Takes the two copies in turn, as a load balancer would. */
    call(name: 'ingest' | 'console', method: string, path: string, body?: unknown) {
      const copy = copies.filter((one) => one.name === name)[turn++ % 2]!;
      return createApiClient(copy.dod.url)(method, path, body, TOKENS[name]);
    },
    async restart(chosen: typeof copies) {
      await Promise.all(chosen.map(({ dod }) => dod.stop('SIGKILL')));
      for (const copy of chosen) copy.dod = await startCopy(copy.name, copy.index);
    },
    withStreams: <T>(work: Parameters<typeof withStreams<T>>[1]) => withStreams(nats, work),
    natsUrl,
    async stop() {
      await Promise.all([...copies.map(({ dod }) => dod.stop('SIGKILL')), pool.end()]);
      await Promise.all(links.flatMap(({ Postgres, NATS }) => [...Postgres, ...NATS]).map((link) => link.stop()));
      await Promise.all([postgres, ...nats].map((server) => server.remove()));
      await Promise.all([cluster.stop(), receiver.stop()]);
      rmSync(folder, { recursive: true });
    },
  };
}
