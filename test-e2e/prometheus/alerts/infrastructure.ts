// Alerts as the mixins of node-exporter and of the middleware exporters write them.
import { type AlertCase, eachOf, flat, GIB, NOW, noisy, ramp, step } from './case.ts';

const cpus = (instance: string, busy: Record<string, number>) =>
  eachOf(
    'node_cpu_seconds_total',
    { job: ['node'], instance: [instance], cpu: ['0', '1'], mode: ['idle', 'user', 'system', 'iowait', 'steal'] },
    ({ mode }) => {
      const after = { user: 0.1, system: 0.02, iowait: 0.01, steal: 0, ...busy };
      const idle = 1 - Object.values(after).reduce((one, other) => one + other);
      return step({ idle: 0.87, user: 0.1, system: 0.02, iowait: 0.01, steal: 0 }[mode], { ...after, idle }[mode]);
    },
  );
const disk = (instance: string) =>
  `{job="node",instance="${instance}",device="/dev/sdb1",fstype="ext4",mountpoint="/var/lib/my data"}`;
const DISKS = '{job="node",instance="fill:9100",fstype!="",mountpoint!=""}';
const PARTITIONS = ['0', '1', '2', '3'];

function kafka(group: string, produced: number, consumed: (partition: string) => number, members = 4) {
  const topic = { topic: [`${group}-events`], partition: PARTITIONS };
  const both = { consumergroup: [group], ...topic };
  return {
    expr: `sum by (consumergroup, topic) (kafka_consumergroup_lag{consumergroup="${group}"}) > 5000`,
    counters: {
      ...eachOf('kafka_topic_partition_current_offset', topic, () => step(20, produced)),
      ...eachOf('kafka_consumergroup_current_offset', both, ({ partition }) => step(20, consumed(partition))),
    },
    gauges: {
      ...eachOf(
        'kafka_consumergroup_lag',
        both,
        ({ partition }) =>
          (at) =>
            10 + Math.max(0, at + 20) * 60 * (produced - consumed(partition)),
      ),
      [`kafka_consumergroup_members{consumergroup="${group}"}`]: step(4, members),
    },
  };
}

export const INFRASTRUCTURE_CASES: AlertCase[] = [
  {
    alert: 'NodeFilesystemSpaceFillingUp',
    expr: `(node_filesystem_avail_bytes${DISKS} / node_filesystem_size_bytes${DISKS} * 100 < 15 and predict_linear(node_filesystem_avail_bytes${DISKS}[6h], 4*60*60) < 0 and node_filesystem_readonly${DISKS} == 0)`,
    gauges: {
      [`node_filesystem_avail_bytes${disk('fill:9100')}`]: ramp(12 * GIB, -4 * GIB),
      [`node_filesystem_size_bytes${disk('fill:9100')}`]: flat(100 * GIB),
      [`node_filesystem_readonly${disk('fill:9100')}`]: flat(0),
    },
    cause: 'disk-full',
    says: [/mountpoint=\/var\/lib\/my data/, /of 100 GiB is left; at 4 GiB an hour it runs out in (3|2\.9) hours/],
  },
  {
    alert: 'DiskWillFill',
    expr: 'predict_linear(node_filesystem_free_bytes{instance="soon:9100"}[1h], 4 * 3600) < 0',
    gauges: {
      [`node_filesystem_free_bytes${disk('soon:9100')}`]: (at) => 60 * GIB - Math.max(0, at + 40) * GIB * 0.5,
      [`node_filesystem_size_bytes${disk('soon:9100')}`]: flat(100 * GIB),
    },
    cause: 'disk-full',
    says: [/runs out in (7\d|80) minutes/],
  },
  {
    alert: 'DiskFullButSteady',
    expr: '(1 - node_filesystem_avail_bytes{instance="snug:9100"} / node_filesystem_size_bytes) * 100 > 90',
    gauges: {
      [`node_filesystem_avail_bytes${disk('snug:9100')}`]: step(50 * GIB, 5 * GIB, 30),
      [`node_filesystem_size_bytes${disk('snug:9100')}`]: flat(100 * GIB),
    },
    cause: 'disk-full',
    says: [/95%/, /usually 50%/, /5 GiB of 100 GiB is left\./],
    never: /runs out/,
  },
  {
    alert: 'HostHighCpuLoad',
    expr: '(100 - (avg by (instance) (rate(node_cpu_seconds_total{mode="idle",instance="vm:9100"}[5m])) * 100) > 80) * on (instance) group_left (nodename) node_uname_info{nodename=~".+"}',
    counters: cpus('vm:9100', { steal: 0.55, user: 0.35 }),
    gauges: { 'node_uname_info{instance="vm:9100",nodename="vm"}': flat(1) },
    cause: 'cpu-steal',
    says: [/93%, above its threshold of 80%/, /steal is 55%/],
  },
  {
    alert: 'NodeSystemSaturation',
    expr: 'node_load1{job="node"} / count without (cpu, mode) (node_cpu_seconds_total{job="node", mode="idle"}) > 2',
    counters: {
      ...cpus('io:9100', { iowait: 0.7 }),
      'node_disk_io_time_seconds_total{instance="io:9100",device="sdc"}': step(0.1, 0.99),
    },
    gauges: { 'node_load1{job="node",instance="io:9100"}': noisy(step(0.5, 14)) },
    cause: 'disk-io-saturated',
    says: [/70% of their time in iowait/, /sdc is busy 99%/],
    never: /steal/,
  },
  {
    alert: 'NodeMemoryHighUtilization',
    expr: '100 - (node_memory_MemAvailable_bytes{job="node"} / node_memory_MemTotal_bytes{job="node"} * 100) > 90',
    gauges: {
      'node_memory_MemAvailable_bytes{job="node",instance="leak:9100"}': ramp(GIB, -2 * GIB),
      'node_memory_MemTotal_bytes{job="node",instance="leak:9100"}': flat(16 * GIB),
    },
    cause: 'memory-exhausted',
    says: [/of 16 GiB is left/, /runs out in (2\d|30) minutes/],
  },
  {
    alert: 'MysqlTooManyConnections',
    expr: 'max_over_time(mysql_global_status_threads_connected[1m]) / mysql_global_variables_max_connections * 100 > 80',
    gauges: {
      'mysql_global_status_threads_connected{instance="db1:9104"}': step(30, 148),
      'mysql_global_variables_max_connections{instance="db1:9104"}': flat(151),
      'mysql_global_status_innodb_row_lock_current_waits{instance="db1:9104"}': step(0, 97),
    },
    cause: 'database-locks',
    says: [/148 of 151/, /97 transactions are waiting for row locks/],
  },
  {
    alert: 'MysqlReplicationLag',
    expr: '((mysql_slave_status_seconds_behind_master - mysql_slave_status_sql_delay) and on (instance) mysql_slave_status_master_server_id > 0) > 30',
    gauges: {
      'mysql_slave_status_seconds_behind_master{instance="db2:9104"}': (at) => Math.max(0, at + 20) * 20,
      ...Object.fromEntries(
        Object.entries({ sql_delay: 0, master_server_id: 1, slave_sql_running: 1, slave_io_running: 1 }).map(
          ([name, value]) => [`mysql_slave_status_${name}{instance="db2:9104"}`, flat(value)],
        ),
      ),
    },
    cause: 'replication-lag',
    says: [/threshold of 30 s/, /slow and not stopped/],
    never: /row locks/,
  },
  {
    alert: 'PostgresTooManyConnections',
    expr: 'sum by (instance) (pg_stat_activity_count) > on (instance) (pg_settings_max_connections - pg_settings_superuser_reserved_connections) * 0.8',
    gauges: {
      ...eachOf(
        'pg_stat_activity_count',
        { instance: ['pg:9187'], datname: ['shop', 'crm'], state: ['active', 'idle', 'idle in transaction'] },
        ({ datname, state }) => step(4, datname === 'crm' && state === 'idle in transaction' ? 72 : 4),
      ),
      'pg_settings_max_connections{instance="pg:9187"}': flat(100),
      'pg_settings_superuser_reserved_connections{instance="pg:9187"}': flat(3),
    },
    cause: 'idle-transactions',
    says: [/92 of 100/, /72 sessions of crm are idle in transaction/],
  },
  {
    alert: 'RedisOutOfMemory',
    expr: 'redis_memory_used_bytes / redis_memory_max_bytes * 100 > 90 and on (instance) redis_memory_max_bytes > 0',
    gauges: {
      'redis_memory_used_bytes{instance="cache:9121"}': (at) =>
        Math.min(2 * GIB, 2 * GIB + ((at + 15) * GIB) / 60) + Math.max(0, (-at - 75) * GIB) / 60,
      'redis_memory_max_bytes{instance="cache:9121"}': flat(2 * GIB),
    },
    counters: { 'redis_evicted_keys_total{instance="cache:9121"}': step(0, 300, 15) },
    cause: 'memory-exhausted',
    says: [/2 GiB of 2 GiB/, /evicts keys at 300\/s/],
  },
  {
    alert: 'KafkaOnePartition',
    ...kafka('ledger', 20, (partition) => (partition === '2' ? 0 : 20)),
    cause: 'partition-stuck',
    says: [/Partition 2 is stuck/],
  },
  {
    alert: 'KafkaSurge',
    ...kafka('mailer', 90, () => 25),
    cause: 'producer-surge',
    says: [/from 80\/s to 360\/s, and 100\/s are consumed/],
  },
  {
    alert: 'KafkaSlow',
    ...kafka('indexer', 20, () => 6),
    cause: 'consumer-slow',
    says: [/slowed from 80\/s to 24\/s/],
  },
  {
    alert: 'KafkaNoMembers',
    ...kafka('audit', 20, () => 0, 0),
    cause: 'consumer-stopped',
    says: [/audit has no members/],
  },
  {
    alert: 'BlackboxSlowProbe',
    expr: 'avg_over_time(probe_duration_seconds{instance="https://slow.example"}[1m]) > 1',
    gauges: {
      'probe_duration_seconds{instance="https://slow.example"}': noisy(step(0.2, 2.6)),
      ...eachOf(
        'probe_http_duration_seconds',
        { instance: ['https://slow.example'], phase: ['resolve', 'connect', 'tls', 'processing', 'transfer'] },
        ({ phase }) => step(0.04, phase === 'resolve' ? 2.4 : 0.04),
      ),
    },
    cause: 'dns-slow',
    says: [/resolve phase takes 2\.4 s, against a usual 40 ms/],
  },
  {
    alert: 'BlackboxProbeFailed',
    expr: 'probe_success == 0',
    gauges: {
      'probe_success{instance="https://down.example"}': step(1, 0),
      'probe_http_status_code{instance="https://down.example"}': step(200, 502),
    },
    cause: 'http-error',
    says: [/down\.example/, /HTTP 502/],
  },
  {
    alert: 'CertificateWillExpireSoon',
    expr: '3 <= round((last_over_time(probe_ssl_earliest_cert_expiry[10m]) - time()) / 86400, 0.1) < 20',
    gauges: eachOf(
      'probe_ssl_earliest_cert_expiry',
      { instance: ['https://old.example', 'https://new.example'] },
      ({ instance }) => flat(NOW + (instance.includes('old') ? 6 : 80) * 86_400),
    ),
    cause: 'certificate-expiring',
    says: [
      /old\.example/,
      new RegExp(`expires on ${new Date((NOW + 6 * 86_400) * 1000).toISOString().slice(0, 10)}.*, in 6 days`),
    ],
  },
];
