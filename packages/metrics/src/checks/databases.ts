// The next questions about an alert on the metrics of the MySQL and Postgres exporters.
import type { MetricCheck } from '@dod/config';
import { text } from '@dod/runtime';
import { buildCounterSurgeQuestion, buildRestartQuestion } from './shared-questions.ts';

const mysql = { kind: 'MySQL', labels: ['instance'] };
const postgres = { kind: 'Postgres', labels: ['instance'] };

const CONNECTIONS = {
  cause: 'database-connections',
  advice: text(
    'See which client holds the connections, and shrink its pool before raising max_connections',
    '查看哪个客户端占用了连接，先缩小其连接池，再考虑调高 max_connections',
  ),
};
const END_BLOCKER = text(
  'Find the transaction that holds the lock, and end it if that is safe',
  '找出持有锁的事务，确认安全后将其结束',
);
const SHOW_REPLICA = "mysql -e 'SHOW REPLICA STATUS\\G'";
const LIST_BLOCKED =
  "psql -c 'select pid, pg_blocking_pids(pid), query from pg_stat_activity where cardinality(pg_blocking_pids(pid)) > 0'";
const LIST_OLDEST =
  "psql -c 'select pid, usename, state, xact_start, query from pg_stat_activity order by xact_start limit 5'";

const replicaStatus = (old: string, current: string): string =>
  `(mysql_slave_status_${old} or mysql_slave_status_${current})`;

const MYSQL_CHECKS: MetricCheck[] = [
  {
    ...mysql,
    metrics: 'mysql_(slave_status|heartbeat)_.*',
    advice: text('Look on the replica for a long transaction, or a slow disk', '检查从库上是否有长事务或磁盘缓慢'),
    command: SHOW_REPLICA,
    questions: [
      {
        query: `${replicaStatus('slave_sql_running', 'replica_sql_running')} == 0`,
        says: text(
          "The replica's SQL thread has stopped, so it applies nothing.",
          '从库的 SQL 线程已停止，不再应用任何变更。',
        ),
        cause: 'replication-stopped',
        advice: text(
          'Read Last_SQL_Error, and mend its cause before starting the replica again',
          '查看 Last_SQL_Error，排除原因后再启动复制',
        ),
      },
      {
        query: `${replicaStatus('slave_io_running', 'replica_io_running')} == 0`,
        says: text(
          "The replica's IO thread has stopped, so it receives nothing from its source.",
          '从库的 IO 线程已停止，无法从主库接收数据。',
        ),
        cause: 'replication-stopped',
        advice: text(
          'Read Last_IO_Error, and check that the source can be reached',
          '查看 Last_IO_Error，并确认主库可达',
        ),
      },
      {
        query: '(mysql_slave_status_last_sql_errno or mysql_slave_status_last_errno) > 0',
        says: text('Its last error is {value}.', '最近的错误码为 {value}。'),
      },
      {
        query: `${replicaStatus('slave_sql_running', 'replica_sql_running')} == 1 and ${replicaStatus('slave_io_running', 'replica_io_running')} == 1`,
        says: text(
          'Both replication threads run, so the replica is slow and not stopped.',
          '两个复制线程均在运行，从库只是较慢，并未停止。',
        ),
        cause: 'replication-lag',
      },
    ],
  },
  {
    ...mysql,
    metrics:
      'mysql_global_(status_(threads_connected|max_used_connections|aborted_connects|connection_errors_total)|variables_max_connections)',
    limits: { mysql_global_status_threads_connected: 'mysql_global_variables_max_connections' },
    ...CONNECTIONS,
    command: "mysql -e 'SHOW PROCESSLIST'",
    questions: [
      {
        query: 'mysql_global_status_threads_running < 0.2 * mysql_global_status_threads_connected',
        says: text(
          'Only {value} of the connections run a query, and the rest are idle.',
          '只有 {value} 个连接在执行查询，其余均为空闲。',
        ),
      },
    ],
  },
  {
    ...mysql,
    metrics: 'mysql_(global|info|perf)_.*',
    questions: [
      {
        query: 'mysql_global_status_innodb_row_lock_current_waits > 2',
        says: text('{value} transactions are waiting for row locks.', '有 {value} 个事务在等待行锁。'),
        cause: 'database-locks',
        advice: END_BLOCKER,
        command: "mysql -e 'SELECT * FROM sys.innodb_lock_waits\\G'",
      },
      {
        ...buildCounterSurgeQuestion(
          'mysql_global_status_innodb_row_lock_waits',
          0.5,
          text('Row lock waits', '行锁等待'),
        ),
        cause: 'database-locks',
        advice: END_BLOCKER,
      },
      {
        ...buildCounterSurgeQuestion(
          'mysql_global_status_table_locks_waited',
          0.5,
          text('Table lock waits', '表锁等待'),
        ),
        cause: 'database-locks',
        advice: END_BLOCKER,
      },
      {
        ...buildCounterSurgeQuestion('mysql_global_status_slow_queries', 0.05, text('Slow queries', '慢查询')),
        cause: 'slow-queries',
        advice: text(
          'Find the statements that take the most time, and check their plans',
          '找出耗时最多的语句，并检查其执行计划',
        ),
        command: "mysql -e 'SELECT * FROM sys.statement_analysis LIMIT 5\\G'",
      },
      buildCounterSurgeQuestion('mysql_global_status_queries', 10, text('Queries', '查询量')),
      {
        query: 'mysql_global_status_threads_running > 0.5 * mysql_global_status_threads_connected > 10',
        says: text('{value} connections are running a query at once.', '有 {value} 个连接同时在执行查询。'),
      },
      buildRestartQuestion('mysql_global_status_uptime'),
    ],
  },
];

const POSTGRES_CHECKS: MetricCheck[] = [
  {
    ...postgres,
    metrics: 'pg_(stat_)?replication.*',
    advice: text(
      'Check that the standby is connected, and whether a query on it holds up replay',
      '确认备库已连接，并检查其上是否有查询阻塞了回放',
    ),
    command: "psql -c 'select * from pg_stat_replication'",
    questions: [
      {
        query: 'pg_replication_slots_active == 0',
        says: text(
          'Replication slot {slot_name} is inactive, and keeps WAL from being removed.',
          '复制槽 {slot_name} 处于非活动状态，导致 WAL 无法清理。',
        ),
        cause: 'replication-stopped',
        advice: text(
          'Bring back the consumer of slot {slot_name}, or drop the slot if it is gone for good',
          '恢复复制槽 {slot_name} 的消费方；若已弃用则删除该槽',
        ),
      },
    ],
  },
  {
    ...postgres,
    metrics: 'pg_(stat_activity_count|stat_database_numbackends|settings_max_connections)',
    limits: {
      pg_stat_activity_count: 'pg_settings_max_connections',
      pg_stat_database_numbackends: 'pg_settings_max_connections',
    },
    ...CONNECTIONS,
    command:
      "psql -c 'select usename, application_name, state, count(*) from pg_stat_activity group by 1, 2, 3 order by 4 desc'",
    questions: [],
  },
  {
    ...postgres,
    metrics: 'pg_(stat|locks|replication_lag|long_running).*',
    questions: [
      {
        query: 'sum by (datname) (pg_stat_activity_count{wait_event_type="Lock"}) > 2',
        says: text('{value} sessions of {datname} are waiting for locks.', '{datname} 有 {value} 个会话在等待锁。'),
        cause: 'database-locks',
        advice: END_BLOCKER,
        command: LIST_BLOCKED,
      },
      {
        // Older exporters do not say what a session waits for, so the wait shows as sessions that pile up.
        query: [
          'sum by (datname) (pg_stat_activity_count{state="active"})',
          '> 2 * sum by (datname) (quantile_over_time(0.25, pg_stat_activity_count{state="active"}[30m])) > 2',
          'and sum by (datname) (pg_locks_count{mode="accessexclusivelock"}) > 0',
          'and max by (datname) (pg_stat_activity_max_tx_duration) > 10',
          'unless count by (datname) (pg_stat_activity_count{wait_event_type=~".+"})',
        ].join(' '),
        says: text(
          'A table in {datname} is locked exclusively while a long transaction is open, and active sessions have piled up to {value}.',
          '{datname} 中有表被排他锁定，同时有长事务未结束，活跃会话已堆积到 {value} 个。',
        ),
        cause: 'database-locks',
        advice: END_BLOCKER,
        command: LIST_BLOCKED,
      },
      {
        query:
          'sum by (datname) (pg_stat_activity_count{state=~"idle in transaction.*"}) > 5 > scalar(sum(pg_stat_activity_count)) / 4',
        says: text(
          '{value} sessions of {datname} are idle in transaction.',
          '{datname} 有 {value} 个会话处于 idle in transaction 状态。',
        ),
        cause: 'idle-transactions',
        advice: text(
          'Find the client that leaves transactions open, and set idle_in_transaction_session_timeout',
          '找出未结束事务的客户端，并设置 idle_in_transaction_session_timeout',
        ),
        command: LIST_OLDEST,
      },
      {
        query: 'max by (datname, state) (pg_stat_activity_max_tx_duration) > 300',
        says: text(
          'A transaction in {datname} has been open for {value} ({state}).',
          '{datname} 中有一个事务已持续 {value}（{state}）。',
        ),
        cause: 'long-transaction',
        advice: text('Find the oldest transaction, and end it if that is safe', '找出最早的事务，确认安全后将其结束'),
        command: LIST_OLDEST,
      },
      {
        query: 'round(increase(pg_stat_database_deadlocks[10m])) > 0',
        says: text(
          'Deadlocks in {datname} in the last 10 minutes: {value}.',
          '{datname} 最近 10 分钟内发生了 {value} 次死锁。',
        ),
        cause: 'database-locks',
        advice: text(
          "The server's log names both statements of each deadlock. Make them lock rows in one order",
          '服务器日志记录了死锁双方的语句，请让它们按相同顺序加锁',
        ),
      },
      {
        query: 'sum by (datname) (pg_locks_count{mode="accessexclusivelock"}) > 0',
        says: text(
          'Exclusive table locks in {datname}, as a schema change takes: {value}.',
          '{datname} 中有 {value} 个排他表锁，通常来自表结构变更。',
        ),
      },
      buildCounterSurgeQuestion('pg_stat_database_xact_commit', 10, text('Commits', '事务提交')),
    ],
  },
];

export const DATABASE_CHECKS: MetricCheck[] = [
  ...MYSQL_CHECKS,
  ...POSTGRES_CHECKS,
  ...[
    ['MySQL', 'mysql_up'],
    ['Postgres', 'pg_up'],
    ['Redis', 'redis_up'],
  ].map(([kind, metric = '']) => ({
    kind,
    metrics: metric,
    questions: [
      {
        query: `${metric} == 0`,
        says: text(
          `The exporter answers, but cannot reach or log in to ${kind}.`,
          `exporter 有响应，但无法连接或登录 ${kind}。`,
        ),
        cause: 'database-down',
        advice: text(
          `Check that ${kind} runs. If it does, the exporter's log has the error`,
          `确认 ${kind} 是否在运行；若在运行，请查看 exporter 日志中的错误`,
        ),
      },
    ],
  })),
  {
    metrics: 'hikaricp_.*',
    labels: ['instance', 'pool'],
    limits: { hikaricp_connections_active: 'hikaricp_connections_max' },
    questions: [
      {
        query: 'hikaricp_connections_pending > 0',
        values: { active: 'hikaricp_connections_active', limit: 'hikaricp_connections_max' },
        says: text(
          '{value} threads wait for pool {pool}, which has {active} of {limit} connections in use.',
          '有 {value} 个线程在等待连接池 {pool}，其 {limit} 个连接中已用 {active} 个。',
        ),
        cause: 'connection-pool-exhausted',
        advice: text(
          'Look for slow queries, or connections that are never returned, before enlarging the pool',
          '扩大连接池之前，请先检查慢查询或未归还的连接',
        ),
      },
    ],
  },
];
