import { statfs } from 'node:fs/promises';
import { type Bus, connectBus } from '@dod/bus';
import { isDurableNats } from '@dod/servers';
import { createLogger, createMetrics } from '@dod/telemetry';
import { assertWritable } from '../disk.ts';
import { assertMigrated } from '../migrate.ts';
import { check, type Finding, warning } from './check.ts';

function known(url: string | undefined, variable: string): string {
  if (!url) throw new Error(`dod up is not running on this data folder, and ${variable} is not set`);
  return url;
}

export function checkPostgres(url: string | undefined): Promise<Finding> {
  return check('postgres', url ? '' : 'Start dod up, or set it.', async () => {
    await assertMigrated(known(url, 'DATABASE_URL'));
    return 'connected, and the schema is up to date';
  });
}

/** Postgres's log of writes alone may grow to this. */
const ROOM_GB = 2;

export async function checkDisk(folder: string): Promise<Finding> {
  let freeGb = 0;
  const finding = await check('disk', 'No alert can be stored until there is room to write.', async () => {
    await assertWritable(folder);
    const { bavail, bsize } = await statfs(folder);
    freeGb = (bavail * bsize) / 1e9;
    return `${freeGb.toFixed(1)} GB free in ${folder}`;
  });
  const isTight = finding.status === 'ok' && freeGb < ROOM_GB;
  return isTight ? warning('disk', `Only ${finding.detail}. A storm may need ${ROOM_GB} GB.`) : finding;
}

/** A client cannot read the server's sync setting, so only our own server is known to have it. */
function durability(version: string, own: boolean): Finding {
  const name = 'nats durability';
  if (!isDurableNats(version.split(/\D/).map(Number))) {
    return warning(name, `NATS ${version} can lose alerts that it has acknowledged. Upgrade to 2.10.23 or later.`);
  }
  if (own) return { name, status: 'ok', detail: 'each message is synced to disk before it is acknowledged' };
  return warning(name, 'Not visible to a client. Make sure that the server sets jetstream.sync_interval: always.');
}

async function deadLetters(bus: Bus): Promise<Finding> {
  const { total } = await bus.deadLetters(0);
  if (total === 0) return { name: 'dead letters', status: 'ok', detail: 'none' };
  return warning('dead letters', `${total} could not be handled. List them with: dod dead-letters`);
}

export async function checkNats(url: string | undefined, own: boolean): Promise<Finding[]> {
  const further: Finding[] = [];
  const connection = await check('nats', url ? 'Check NATS_URL.' : 'Start dod up, or set it.', async () => {
    const quiet = { log: createLogger('silent'), metrics: createMetrics({ process: false }) };
    const bus = await connectBus({ url: known(url, 'NATS_URL'), ...quiet });
    try {
      const version = await bus.ping();
      further.push(durability(version, own), await deadLetters(bus));
      return `connected to ${version}; messages waiting: ${await bus.backlog()}`;
    } finally {
      await bus.close();
    }
  });
  return [connection, ...further];
}
