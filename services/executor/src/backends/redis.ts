import type { ProcedureBackendSettings } from '@dod/config';
import { errorMessage, Refusal, raceWithAbort, text } from '@dod/runtime';
import { type ActionBackend, type BackendOutput, requireBackendRoute } from './backend.ts';
import { fillTextTemplate } from './templates.ts';

const KEYS_PER_SCAN = '1000';

type Send = <T>(...command: (string | Buffer)[]) => Promise<T>;

async function withRedis<T>(
  { redis }: ProcedureBackendSettings,
  signal: AbortSignal,
  use: (send: Send) => Promise<T>,
): Promise<T> {
  if (!redis)
    throw new Refusal(
      'invalid',
      text(
        'This procedure has no Redis. Set its redis.url, under procedures',
        '此流程没有 Redis。请在 procedures 下设置它的 redis.url',
      ),
    );
  const { createClient, RESP_TYPES } = await import('./redis-lazy-exports.ts');
  // Each command's own promise carries the error.
  const client = createClient({ url: redis.url, socket: { reconnectStrategy: false } }).on('error', () => {});
  // Keys may be binary, so they are read as buffers.
  const typeMapping = { [RESP_TYPES.BLOB_STRING]: Buffer };
  const send: Send = (...command) => raceWithAbort(client.sendCommand(command, { typeMapping }), signal);
  try {
    const info = await raceWithAbort(client.connect(), signal)
      .then(() => send<Buffer>('INFO', 'cluster'))
      .catch((error) => {
        throw new Error(`Redis is not available: ${errorMessage(error)}`);
      });
    if (info.includes('cluster_enabled:1'))
      throw new Refusal(
        'invalid',
        text(
          "This is a Redis Cluster, and a scan would miss its other nodes' keys",
          '这是 Redis 集群，扫描会漏掉其他节点的键',
        ),
      );
    return await use(send);
  } finally {
    if (client.isOpen) client.destroy();
  }
}

/** With an empty value, `session:{{user}}` would clear everyone's keys. */
function nonEmpty(value: string): string {
  if (value === '')
    throw new Refusal(
      'invalid',
      text('A value in the key prefix is empty, so it would match too many keys', '键前缀中有空值，会匹配过多的键'),
    );
  return value;
}

/** SCAN and UNLINK, a page at a time, so that the server keeps answering. */
async function clear(send: Send, prefix: string): Promise<BackendOutput> {
  const pattern = `${prefix.replace(/[\\*?[\]]/g, '\\$&')}*`;
  let deleted = 0;
  const soFar = (): Omit<BackendOutput, 'outcome'> => ({
    toolName: 'UNLINK',
    values: { DELETED: String(deleted) },
    output: `Deleted ${deleted} keys that begin with ${prefix}`,
  });
  try {
    let cursor = '0';
    do {
      const [next, keys] = await send<[Buffer, Buffer[]]>('SCAN', cursor, 'MATCH', pattern, 'COUNT', KEYS_PER_SCAN);
      if (keys.length > 0) deleted += await send<number>('UNLINK', ...keys);
      cursor = next.toString();
    } while (cursor !== '0');
    return { ...soFar(), outcome: 'ok' };
  } catch (error) {
    const { ErrorReply } = await import('./redis-lazy-exports.ts');
    return { ...soFar(), outcome: error instanceof ErrorReply ? 'failed' : 'unknown', error: errorMessage(error) };
  }
}

export function createRedisBackend(settings: ProcedureBackendSettings): ActionBackend {
  return {
    check: (_routes, signal) => withRedis(settings, signal, async () => {}),
    async run(call) {
      const prefix = fillTextTemplate(requireBackendRoute(call, 'redis').clear_prefix, call, nonEmpty);
      return withRedis(settings, call.signal, (send) => clear(send, prefix));
    },
  };
}
