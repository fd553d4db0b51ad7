import { statfs } from 'node:fs/promises';
import { type Bus, connectBus } from '@dod/bus';
import { isDurableNatsVersion } from '@dod/servers';
import { createLogger, createMetrics } from '@dod/telemetry';
import { assertFolderWritable } from '../disk-check.ts';
import { assertDatabaseMigrated } from '../migrate.ts';
import { createWarningCheckResult, type DoctorCheckResult, runDoctorCheck } from './run-check.ts';

function requireUrl(url: string | undefined, variableName: string): string {
  if (!url) throw new Error(`dod up is not running on this data folder, and ${variableName} is not set`);
  return url;
}

export function checkPostgres(url: string | undefined): Promise<DoctorCheckResult> {
  return runDoctorCheck('postgres', url ? '' : 'Start dod up, or set it.', async () => {
    await assertDatabaseMigrated(requireUrl(url, 'DATABASE_URL'));
    return 'connected, and the schema is up to date';
  });
}

/** Postgres's write-ahead log alone may grow to this size. */
const MIN_FREE_GB = 2;

export async function checkFreeDiskSpace(folder: string): Promise<DoctorCheckResult> {
  let freeGb = 0;
  const result = await runDoctorCheck('disk', 'No alert can be stored until there is room to write.', async () => {
    await assertFolderWritable(folder);
    const { bavail, bsize } = await statfs(folder);
    freeGb = (bavail * bsize) / 1e9;
    return `${freeGb.toFixed(1)} GB free in ${folder}`;
  });
  const isLow = result.status === 'ok' && freeGb < MIN_FREE_GB;
  return isLow
    ? createWarningCheckResult('disk', `Only ${result.detail}. A storm may need ${MIN_FREE_GB} GB.`)
    : result;
}

/** A client cannot read the server's sync setting, so only our own server is known to have it. */
function checkDurability(version: string, own: boolean): DoctorCheckResult {
  const name = 'nats durability';
  if (!isDurableNatsVersion(version.split(/\D/).map(Number))) {
    return createWarningCheckResult(
      name,
      `NATS ${version} can lose alerts that it has acknowledged. Upgrade to 2.10.23 or later.`,
    );
  }
  if (own) return { name, status: 'ok', detail: 'each message is synced to disk before it is acknowledged' };
  return createWarningCheckResult(
    name,
    'Not visible to a client. Make sure that the server sets jetstream.sync_interval: always.',
  );
}

async function checkDeadLetters(bus: Bus): Promise<DoctorCheckResult> {
  const { total } = await bus.deadLetters(0);
  if (total === 0) return { name: 'dead letters', status: 'ok', detail: 'none' };
  return createWarningCheckResult('dead letters', `${total} could not be handled. List them with: dod dead-letters`);
}

export async function checkNats(url: string | undefined, own: boolean): Promise<DoctorCheckResult[]> {
  const further: DoctorCheckResult[] = [];
  const connection = await runDoctorCheck('nats', url ? 'Check NATS_URL.' : 'Start dod up, or set it.', async () => {
    const quiet = { log: createLogger('silent'), metrics: createMetrics({ process: false }) };
    const bus = await connectBus({ url: requireUrl(url, 'NATS_URL'), ...quiet });
    try {
      const version = await bus.ping();
      further.push(checkDurability(version, own), await checkDeadLetters(bus));
      return `connected to ${version}; messages waiting: ${await bus.backlog()}`;
    } finally {
      await bus.close();
    }
  });
  return [connection, ...further];
}
