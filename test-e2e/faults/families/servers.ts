// Off-the-shelf servers and agents that refuse to start.

import { crashFault, tcpClientScript, withSidecars } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import { container, crashScript, env, failFastClient, httpServer, service, workload } from '../manifests.ts';
import { waitForLog, waitForRestarts } from '../steps.ts';

export const servers: Fault[] = [
  {
    name: 'postgres-data-is-of-an-older-version',
    steps: [
      [
        workload('pg', {
          kind: 'StatefulSet',
          script: crashScript(
            'PostgreSQL Database directory appears to contain a database; Skipping initialization',
            '',
            '2027-01-02 08:20:11.402 UTC [1] FATAL:  database files are incompatible with server',
            '2027-01-02 08:20:11.402 UTC [1] DETAIL:  The data directory was initialized by PostgreSQL version 15, which is not compatible with this version 16.4.',
          ),
          container: { readinessProbe: { tcpSocket: { port: 5432 }, periodSeconds: 2 } },
        }),
        service('pg', { port: 5432, targetPort: 5432 }),
        httpServer('accounts', { container: env({ PGHOST: 'pg', PGPORT: '5432' }) }, tcpClientScript('pg', '5432')),
      ],
      waitForRestarts('pg'),
      waitForLog('accounts', /failed/),
    ],
    finds: ['app-error', 'StatefulSet/pg', /incompatible with server|version 15/],
  },
  {
    name: 'kafka-cluster-id-differs',
    steps: [
      [
        workload('broker', {
          kind: 'StatefulSet',
          script: crashScript(
            '[2027-01-02 08:31:07,211] INFO Cluster ID = u7Qx1mKfRzC (kafka.server.KafkaServer)',
            '[2027-01-02 08:31:07,219] ERROR Fatal error during KafkaServer startup. Prepare to shutdown (kafka.server.KafkaServer)',
            "kafka.common.InconsistentClusterIdException: The Cluster ID u7Qx1mKfRzC doesn't match stored clusterId Some(Zp04LbtwQ9e) in meta.properties.",
            '\tat kafka.server.KafkaServer.startup(KafkaServer.scala:228)',
            '[2027-01-02 08:31:07,222] INFO shutting down (kafka.server.KafkaServer)',
            '[2027-01-02 08:31:07,341] INFO shut down completed (kafka.server.KafkaServer)',
            '[2027-01-02 08:31:07,342] ERROR Exiting Kafka due to fatal exception during startup. (kafka.Kafka$)',
            '[2027-01-02 08:31:07,343] INFO shutting down (kafka.server.KafkaServer)',
          ),
        }),
      ],
      waitForRestarts('broker'),
    ],
    finds: ['app-error', 'StatefulSet/broker', 'stored clusterId'],
  },
  {
    name: 'log-shipper-sidecar-has-a-bad-section',
    steps: [
      [
        workload('billing', {
          pod: withSidecars(
            container(
              'shipper',
              crashScript(
                'Fluent Bit v3.1.9',
                "[2027/01/02 08:40:01] [error] [config] section 'lokii' tried to instance a plugin name that doesn't exist",
                '[2027/01/02 08:40:01] [error] configuration file contains errors, aborting.',
              ),
            ),
          ),
        }),
        service('billing'),
      ],
      waitForRestarts('billing'),
    ],
    finds: ['app-error', 'Deployment/billing', 'shipper', 'lokii'],
  },
  {
    name: 'operator-may-not-list-its-objects',
    steps: [
      [
        workload('backup-operator', {
          script: crashScript(
            'I0102 08:44:10.001822       1 main.go:88] "Starting manager"',
            'W0102 08:44:10.044107       1 reflector.go:547] failed to list *v1.StatefulSet: statefulsets.apps is forbidden: User "system:serviceaccount:ops:default" cannot list resource "statefulsets" in API group "apps" at the cluster scope',
            'E0102 08:44:10.044190       1 reflector.go:150] Failed to watch *v1.StatefulSet: failed to list *v1.StatefulSet: statefulsets.apps is forbidden: User "system:serviceaccount:ops:default" cannot list resource "statefulsets" in API group "apps" at the cluster scope',
            'I0102 08:46:10.002511       1 internal.go:516] "Stopping and waiting for caches"',
            'E0102 08:46:10.003020       1 main.go:97] "problem running manager" err="timed out waiting for cache to be synced"',
          ),
        }),
      ],
      waitForRestarts('backup-operator'),
    ],
    finds: ['app-error', 'Deployment/backup-operator', /forbidden|cannot list/],
  },
  {
    name: 'daemon-runs-out-of-watches',
    steps: [
      [
        workload('log-agent', {
          kind: 'DaemonSet',
          script: crashScript(
            'level=warn ts=2027-01-02T08:50:00.1Z caller=promtail.go:263 msg="enable watchConfig"',
            'level=info ts=2027-01-02T08:50:00.2Z caller=server.go:322 http=[::]:3101 msg="server listening on addresses"',
            'level=error ts=2027-01-02T08:50:00.3Z caller=main.go:170 msg="error creating promtail" error="failed to make file target manager: too many open files"',
          ),
        }),
        httpServer('docs'),
      ],
      waitForRestarts('log-agent'),
    ],
    finds: ['app-error', 'DaemonSet/log-agent', 'too many open files'],
  },
  {
    name: 'nginx-key-does-not-fit-its-certificate',
    steps: [
      [
        workload('edge', {
          replicas: 2,
          script: crashScript(
            '/docker-entrypoint.sh: Looking for shell scripts in /docker-entrypoint.d/',
            '10-listen-on-ipv6-by-default.sh: info: can not modify /etc/nginx/conf.d/default.conf (read-only file system?)',
            '/docker-entrypoint.sh: Configuration complete; ready for start up',
            '2027/01/02 08:52:13 [warn] 1#1: the "listen ... http2" directive is deprecated, use the "http2" directive instead in /etc/nginx/conf.d/default.conf:2',
            '2027/01/02 08:52:13 [emerg] 1#1: SSL_CTX_use_PrivateKey("/etc/nginx/tls/tls.key") failed (SSL: error:05800074:x509 certificate routines::key values mismatch)',
          ),
        }),
      ],
      waitForRestarts('edge'),
    ],
    finds: ['app-error', 'Deployment/edge', 'key values mismatch'],
  },
  {
    name: 'mysql-refuses-a-removed-variable',
    steps: [
      [
        workload('mysql', {
          kind: 'StatefulSet',
          script: crashScript(
            "2027-01-02T09:05:00.101Z 0 [Warning] [MY-011068] [Server] The syntax '--skip-host-cache' is deprecated and will be removed in a future release.",
            '2027-01-02T09:05:00.420Z 1 [System] [MY-013577] [InnoDB] InnoDB initialization has ended.',
            "2027-01-02T09:05:00.611Z 0 [ERROR] [MY-000067] [Server] unknown variable 'query_cache_size=64M'.",
            '2027-01-02T09:05:00.612Z 0 [ERROR] [MY-010119] [Server] Aborting',
            '2027-01-02T09:05:02.010Z 0 [System] [MY-010910] [Server] /usr/sbin/mysqld: Shutdown complete (mysqld 8.0.39)',
          ),
        }),
      ],
      waitForRestarts('mysql'),
    ],
    finds: ['app-error', 'StatefulSet/mysql', 'query_cache_size'],
  },
  {
    name: 'redis-append-only-file-is-damaged',
    steps: [
      [
        workload('redis', {
          kind: 'StatefulSet',
          script: crashScript(
            '1:C 02 Jan 2027 09:06:00.001 # WARNING Memory overcommit must be enabled! Without it, a background save or replication may fail under low memory condition.',
            '1:M 02 Jan 2027 09:06:00.004 * Server initialized',
            '1:M 02 Jan 2027 09:06:00.310 * DB loaded from base file appendonly.aof.4.base.rdb: 0.306 seconds',
            '1:M 02 Jan 2027 09:06:00.902 # Bad file format reading the append only file appendonly.aof.4.incr.aof: make a backup of your AOF file, then use ./redis-check-aof --fix <filename.manifest>',
          ),
        }),
        service('redis'),
        failFastClient('limiter', 'REDIS_URL', 'http://redis/'),
      ],
      waitForRestarts('redis'),
      waitForRestarts('limiter'),
    ],
    finds: ['app-error', 'StatefulSet/redis', 'Bad file format'],
  },
  {
    name: 'elasticsearch-fails-a-bootstrap-check',
    steps: [
      [
        workload('es', {
          kind: 'StatefulSet',
          script: crashScript(
            '[2027-01-02T09:07:10,001][INFO ][o.e.b.BootstrapChecks    ] [es-0] bound or publishing to a non-loopback address, enforcing bootstrap checks',
            'ERROR: [1] bootstrap checks failed. You must address the points described in the following [1] lines before starting Elasticsearch.',
            'bootstrap check failure [1] of [1]: max virtual memory areas vm.max_map_count [65530] is too low, increase to at least [262144]',
            'ERROR: Elasticsearch did not exit normally - check the logs at /usr/share/elasticsearch/logs/docker-cluster.log',
            '[2027-01-02T09:07:10,040][INFO ][o.e.n.Node               ] [es-0] stopping ...',
            '[2027-01-02T09:07:10,090][INFO ][o.e.n.Node               ] [es-0] closed',
          ),
        }),
      ],
      waitForRestarts('es'),
    ],
    finds: ['app-error', 'StatefulSet/es', 'vm.max_map_count'],
  },
  crashFault(
    'collector-config-has-an-invalid-key',
    'otel',
    [
      'Error: failed to get config: cannot unmarshal the configuration: decoding failed due to the following error(s):',
      '',
      'error decoding \'exporters\': unknown type: "logging" for id: "logging" (valid values: [debug otlp otlphttp])',
    ],
    'logging',
  ),
  crashFault(
    'haproxy-names-an-absent-backend',
    'lb',
    [
      '[NOTICE]   (1) : haproxy version is 2.9.7',
      "[WARNING]  (1) : config : missing timeouts for frontend 'stats'.",
      "[ALERT]    (1) : config : Proxy 'https-in': unable to find required default_backend: 'web_pool'.",
      '[ALERT]    (1) : config : Fatal errors found in configuration.',
    ],
    'web_pool',
  ),
];
