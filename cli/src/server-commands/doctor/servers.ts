import { statfs } from 'node:fs/promises';
import { type Bus, connectBus } from '@dod/bus';
import { isDurableNatsVersion } from '@dod/servers';
import { createLogger, createMetrics } from '@dod/telemetry';
import { assertWritable } from '../disk-check.ts';
import { assertMigrated } from '../migrate.ts';
import { type CheckResult, runCheck, warningResult } from './check.ts';

function requireUrl(url: string | undefined, variableName: string): string {
  if (!url) throw new Error(`dod up is not running on this data folder, and ${variableName} is not set`);
  return url;
}

export function checkPostgres(url: string | undefined): Promise<CheckResult> {
  return runCheck('postgres', url ? '' : 'Start dod up, or set it.', async () => {
    await assertMigrated(requireUrl(url, 'DATABASE_URL'));
    return 'connected, and the schema is up to date';
  });
}

/** Postgres's write-ahead log alone may grow to this size. */
const MIN_FREE_GB = 2;

export async function checkDisk(folder: string): Promise<CheckResult> {
  let freeGb = 0;
  const result = await runCheck('disk', 'No alert can be stored until there is room to write.', async () => {
    await assertWritable(folder);
    const { bavail, bsize } = await statfs(folder);
    freeGb = (bavail * bsize) / 1e9;
    return `${freeGb.toFixed(1)} GB free in ${folder}`;
  });
  const isLow = result.status === 'ok' && freeGb < MIN_FREE_GB;
  return isLow ? warningResult('disk', `Only ${result.detail}. A storm may need ${MIN_FREE_GB} GB.`) : result;
}

/** A client cannot read the server's sync setting, so only our own server is known to have it. */
function checkDurability(version: string, own: boolean): CheckResult {
  const name = 'nats durability';
  if (!isDurableNatsVersion(version.split(/\D/).map(Number))) {
    return warningResult(
      name,
      `NATS ${version} can lose alerts that it has acknowledged. Upgrade to 2.10.23 or later.`,
    );
  }
  if (own) return { name, status: 'ok', detail: 'each message is synced to disk before it is acknowledged' };
  return warningResult(
    name,
    'Not visible to a client. Make sure that the server sets jetstream.sync_interval: always.',
  );
}

async function checkDeadLetters(bus: Bus): Promise<CheckResult> {
  const { total } = await bus.deadLetters(0);
  if (total === 0) return { name: 'dead letters', status: 'ok', detail: 'none' };
  return warningResult('dead letters', `${total} could not be handled. List them with: dod dead-letters`);
}

export async function checkNats(url: string | undefined, own: boolean): Promise<CheckResult[]> {
  const further: CheckResult[] = [];
  const connection = await runCheck('nats', url ? 'Check NATS_URL.' : 'Start dod up, or set it.', async () => {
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
