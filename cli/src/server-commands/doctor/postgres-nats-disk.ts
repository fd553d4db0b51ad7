import { statfs } from 'node:fs/promises';
import { type Bus, connectBus } from '@dod/bus';
import { isDurableNatsVersion } from '@dod/servers';
import { createLogger, createMetrics } from '@dod/telemetry';
import { translate } from '../../language.ts';
import { assertFolderWritable } from '../disk-check.ts';
import { assertDatabaseMigrated } from '../migrate.ts';
import { createWarningCheckResult, type DoctorCheckResult, runDoctorCheck } from './run-check.ts';

function requireUrl(url: string | undefined, variableName: string): string {
  if (!url)
    throw new Error(
      translate(
        `dod up is not running on this data folder, and ${variableName} is not set`,
        `此数据目录上没有运行 dod up，且未设置 ${variableName}`,
      ),
    );
  return url;
}

export function checkPostgres(url: string | undefined): Promise<DoctorCheckResult> {
  return runDoctorCheck(
    'postgres',
    url ? '' : translate('Start dod up, or set it.', '请启动 dod up，或设置该变量。'),
    async () => {
      await assertDatabaseMigrated(requireUrl(url, 'DATABASE_URL'));
      return translate('connected, and the schema is up to date', '已连接，表结构是最新的');
    },
  );
}

/** Postgres's write-ahead log alone may grow to this size. */
const MIN_FREE_GB = 2;

export async function checkFreeDiskSpace(folder: string): Promise<DoctorCheckResult> {
  let freeGb = 0;
  const result = await runDoctorCheck(
    'disk',
    translate('No alert can be stored until there is room to write.', '腾出可写空间之前，无法存储任何告警。'),
    async () => {
      await assertFolderWritable(folder);
      const { bavail, bsize } = await statfs(folder);
      freeGb = (bavail * bsize) / 1e9;
      return translate(`${freeGb.toFixed(1)} GB free in ${folder}`, `${folder} 剩余 ${freeGb.toFixed(1)} GB`);
    },
  );
  const isLow = result.status === 'ok' && freeGb < MIN_FREE_GB;
  return isLow
    ? createWarningCheckResult(
        'disk',
        translate(
          `Only ${result.detail}. A storm may need ${MIN_FREE_GB} GB.`,
          `空间不足：${result.detail}。告警风暴可能需要 ${MIN_FREE_GB} GB。`,
        ),
      )
    : result;
}

/** A client cannot read the server's sync setting, so only our own server is known to have it. */
function checkDurability(version: string, own: boolean): DoctorCheckResult {
  const name = translate('nats durability', 'nats 持久性');
  if (!isDurableNatsVersion(version.split(/\D/).map(Number))) {
    return createWarningCheckResult(
      name,
      translate(
        `NATS ${version} can lose alerts that it has acknowledged. Upgrade to 2.10.23 or later.`,
        `NATS ${version} 可能丢失已确认的告警。请升级到 2.10.23 或更高版本。`,
      ),
    );
  }
  if (own)
    return {
      name,
      status: 'ok',
      detail: translate('each message is synced to disk before it is acknowledged', '每条消息都先写入磁盘再确认'),
    };
  return createWarningCheckResult(
    name,
    translate(
      'Not visible to a client. Make sure that the server sets jetstream.sync_interval: always.',
      '客户端无法查看。请确认服务器设置了 jetstream.sync_interval: always。',
    ),
  );
}

async function checkDeadLetters(bus: Bus): Promise<DoctorCheckResult> {
  const { total } = await bus.deadLetters(0);
  if (total === 0) return { name: translate('dead letters', '死信'), status: 'ok', detail: translate('none', '无') };
  return createWarningCheckResult(
    translate('dead letters', '死信'),
    translate(
      `${total} could not be handled. List them with: dod dead-letters`,
      `有 ${total} 条消息无法处理。查看列表：dod dead-letters`,
    ),
  );
}

export async function checkNats(url: string | undefined, own: boolean): Promise<DoctorCheckResult[]> {
  const further: DoctorCheckResult[] = [];
  const connection = await runDoctorCheck(
    'nats',
    url
      ? translate('Check NATS_URL.', '请检查 NATS_URL。')
      : translate('Start dod up, or set it.', '请启动 dod up，或设置该变量。'),
    async () => {
      const quiet = { log: createLogger('silent'), metrics: createMetrics({ process: false }) };
      const bus = await connectBus({ url: requireUrl(url, 'NATS_URL'), ...quiet });
      try {
        const version = await bus.ping();
        further.push(checkDurability(version, own), await checkDeadLetters(bus));
        return translate(
          `connected to ${version}; messages waiting: ${await bus.backlog()}`,
          `已连接到 ${version}；待处理消息：${await bus.backlog()}`,
        );
      } finally {
        await bus.close();
      }
    },
  );
  return [connection, ...further];
}
