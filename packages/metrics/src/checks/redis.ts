// The next questions about an alert on the Redis exporter's metrics.
import type { MetricCheck } from '@dod/config';
import { text } from '@dod/runtime';
import { buildCounterSurgeQuestion, buildRestartQuestion } from './shared-questions.ts';

const redis = { kind: 'Redis', labels: ['instance'] };

const FREE_MEMORY = {
  cause: 'memory-exhausted',
  advice: text(
    'Look for large keys and keys that never expire, or raise maxmemory',
    '检查大 key 和永不过期的 key，或调高 maxmemory',
  ),
  command: 'redis-cli --bigkeys',
};
const FIND_CLIENTS = {
  cause: 'database-connections',
  advice: text(
    'See which client holds the connections, before raising maxclients',
    '调高 maxclients 之前，先查看哪个客户端占用了连接',
  ),
  command: 'redis-cli client list',
};

export const REDIS_CHECKS: MetricCheck[] = [
  {
    ...redis,
    metrics: 'redis_(memory_.*|evicted_keys_total|keyspace_.*|config_maxmemory)',
    limits: { redis_memory_used_bytes: 'redis_memory_max_bytes' },
    ...FREE_MEMORY,
    questions: [
      {
        query: 'rate(redis_evicted_keys_total[5m]) > 0',
        values: { used: 'redis_memory_used_bytes', limit: 'redis_memory_max_bytes' },
        says: text(
          'Redis evicts keys at {value}, with {used} of its {limit} maxmemory in use.',
          'Redis 正以 {value} 的速度淘汰 key，maxmemory {limit} 中已用 {used}。',
        ),
        cause: FREE_MEMORY.cause,
      },
      buildCounterSurgeQuestion('redis_expired_keys_total', 10, text('Expiries of keys', 'key 过期速度')),
    ],
  },
  {
    ...redis,
    metrics: 'redis_(connected_clients|max_clients|config_maxclients|rejected_connections_total)',
    limits: { redis_connected_clients: 'redis_max_clients' },
    ...FIND_CLIENTS,
    questions: [
      {
        query: 'rate(redis_rejected_connections_total[5m]) > 0',
        values: { clients: 'redis_connected_clients', limit: 'redis_max_clients or redis_config_maxclients' },
        says: text(
          'It rejects connections at {value}, with {clients} of {limit} clients.',
          '正以 {value} 的速度拒绝连接，客户端数为 {clients}，上限 {limit}。',
        ),
        cause: FIND_CLIENTS.cause,
      },
      {
        query: 'redis_blocked_clients > 10',
        says: text('{value} clients wait in blocking commands.', '有 {value} 个客户端在阻塞命令中等待。'),
      },
    ],
  },
  {
    ...redis,
    metrics: 'redis_(commands_.*|slowlog_.*|cpu_.*|latency_.*|blocked_clients)',
    questions: [
      {
        query:
          'rate(redis_commands_duration_seconds_total{cmd!~"b[lrz].*|xread.*"}[5m]) / (rate(redis_commands_total[5m]) > 0) > 0.01',
        says: text(
          'The command {cmd} takes {value} a call, and holds up all others meanwhile.',
          '命令 {cmd} 每次耗时 {value}，期间会阻塞其他命令。',
        ),
        cause: 'slow-queries',
        advice: text('Find who sends {cmd}, and on which keys', '找出是谁在对哪些 key 执行 {cmd}'),
        command: 'redis-cli slowlog get 10',
      },
    ],
  },
  {
    ...redis,
    metrics: 'redis_.*',
    questions: [
      {
        query: 'redis_master_link_up == 0',
        says: text("The replica's link to its master is down.", '从节点与主节点的连接已断开。'),
        cause: 'replication-stopped',
        advice: text('Check that the master runs and can be reached', '确认主节点正在运行且可达'),
        command: 'redis-cli info replication',
      },
      buildRestartQuestion('redis_uptime_in_seconds'),
    ],
  },
];
