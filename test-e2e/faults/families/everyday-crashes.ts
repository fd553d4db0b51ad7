// Programs that do not start or do not stay up, for the reasons that are met most often.
import type { Fault } from '../fault.ts';
import {
  barePod,
  configMap,
  container,
  cronJob,
  dies,
  env,
  job,
  limits,
  mounting,
  print,
  secret,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { event, inPhase, kubectl, lasts, ready, restarted, waiting } from '../steps.ts';

const many = (times: number, line: string) =>
  `for i in $(seq ${times}); do echo "${line.replaceAll('"', '\\"')}"; done`;

export const everydayCrashes: Fault[] = [
  {
    name: 'variable-unset-with-no-error-word',
    steps: [
      [
        workload('payment-worker', {
          script: `${print('Payment worker 2.4.1', 'Environment variable DEPLOY_ENV is undefined')}; ${dies('Usage: worker [--once]', 'See the manual for all settings.')}`,
        }),
      ],
      restarted('payment-worker'),
    ],
    finds: ['app-error', 'Deployment/payment-worker', 'DEPLOY_ENV'],
  },
  {
    name: 'variable-unset-and-exit-is-clean',
    steps: [
      [
        workload('notifier', {
          script: `[ -n "$SMTP_RELAY" ] || { echo "SMTP_RELAY is not set, nothing to do"; exit 0; }; ${serves()}`,
        }),
      ],
      restarted('notifier'),
    ],
    finds: ['exits-immediately', 'Deployment/notifier', 'SMTP_RELAY'],
  },
  {
    name: 'config-mounted-in-another-folder',
    steps: [
      [
        configMap('catalog-settings', { 'settings.yaml': 'pageSize: 20' }),
        workload(
          'catalog',
          mounting(
            { configMap: { name: 'catalog-settings' } },
            { script: `set -e; echo loading settings; cat /etc/catalog/settings.yaml; ${serves()}` },
          ),
        ),
      ],
      restarted('catalog'),
    ],
    finds: ['app-error', 'Deployment/catalog', '/etc/catalog/settings.yaml'],
  },
  {
    name: 'logfmt-cause-amid-retries',
    steps: [
      [
        workload('ingester', {
          kind: 'StatefulSet',
          script: [
            many(
              30,
              'ts=2027-01-02T06:00:01Z level=error caller=push.go:77 msg="dropping out-of-order sample" series=$i',
            ),
            print(
              'ts=2027-01-02T06:00:02Z level=error caller=main.go:212 msg="error running ingester" err="open wal: segment 00000412 is corrupt: checksum mismatch"',
            ),
            many(12, 'ts=2027-01-02T06:00:02Z level=info caller=module.go:90 msg="module stopped" module=m$i'),
            'exit 1',
          ].join('; '),
        }),
      ],
      restarted('ingester'),
    ],
    finds: ['app-error', 'StatefulSet/ingester', '00000412'],
  },
  {
    name: 'json-cause-in-a-nested-field',
    steps: [
      [
        workload('identity', {
          script: dies(
            '{"@timestamp":"2027-01-02T06:00:01Z","log.level":"info","message":"Starting identity 5.2"}',
            '{"@timestamp":"2027-01-02T06:00:01Z","log.level":"fatal","message":"Startup aborted","error":{"type":"KeyLoadError","message":"signing key kid-2026-11 is not valid PEM"}}',
            '{"@timestamp":"2027-01-02T06:00:02Z","log.level":"error","message":"Could not flush telemetry: exporter is shut down"}',
          ),
        }),
      ],
      restarted('identity'),
    ],
    finds: ['app-error', 'Deployment/identity', 'kid-2026-11'],
  },
  {
    name: 'chinese-cause-before-a-general-failure',
    steps: [
      [
        workload('settlement', {
          script: dies(
            '2027-01-02 14:00:01.120 INFO  [main] c.p.Bootstrap - 正在加载清算规则',
            '2027-01-02 14:00:01.480 ERROR [main] c.p.RuleLoader - 配置项 settle.cutoff-time 的值 25:00 不是合法的时间',
            '2027-01-02 14:00:01.490 INFO  [main] c.p.Pool - 连接池已关闭',
            '2027-01-02 14:00:01.500 ERROR [main] c.p.Bootstrap - 应用启动失败，进程退出',
          ),
        }),
      ],
      restarted('settlement'),
    ],
    finds: ['app-error', 'Deployment/settlement', 'settle.cutoff-time'],
  },
  {
    name: 'spring-failure-analysis',
    steps: [
      [
        workload('loyalty', {
          script: dies(
            '2027-01-02T06:00:03.101Z  INFO 1 --- [main] o.a.c.c.StandardService : Stopping service [Tomcat]',
            '2027-01-02T06:00:03.140Z ERROR 1 --- [main] o.s.b.d.LoggingFailureAnalysisReporter : ',
            '',
            '***************************',
            'APPLICATION FAILED TO START',
            '***************************',
            '',
            'Description:',
            '',
            "Failed to bind properties under 'loyalty.points-ttl' to java.time.Duration:",
            '',
            '    Value: "forever"',
            '',
            'Action:',
            '',
            "Update your application's configuration",
          ),
        }),
      ],
      restarted('loyalty'),
    ],
    finds: ['app-error', 'Deployment/loyalty', 'loyalty.points-ttl'],
  },
  {
    name: 'node-module-absent',
    steps: [
      [
        workload('storefront', {
          replicas: 2,
          script: dies(
            '> storefront@3.1.0 start',
            '> node server.js',
            'node:internal/modules/cjs/loader:1148',
            '  throw err;',
            '  ^',
            '',
            "Error: Cannot find module 'compression'",
            'Require stack:',
            '- /app/server.js',
            '    at Module._load (node:internal/modules/cjs/loader:986:27) {',
            "  code: 'MODULE_NOT_FOUND',",
            '}',
            '',
            'Node.js v20.15.0',
            'npm error Lifecycle script `start` failed with error:',
            'npm error code 1',
            'npm error path /app',
            'npm error command failed',
            'npm error command sh -c node server.js',
          ),
        }),
      ],
      restarted('storefront'),
    ],
    finds: ['app-error', 'Deployment/storefront', 'compression'],
  },
  {
    name: 'shell-script-has-a-syntax-error',
    steps: [
      [workload('log-rotator', { kind: 'DaemonSet', script: 'echo rotating\nif [ -d /tmp ]; then\n  sleep 86400\n' })],
      restarted('log-rotator'),
    ],
    finds: ['app-error', 'DaemonSet/log-rotator', 'syntax error'],
  },
  {
    name: 'whole-command-in-one-word',
    steps: [[workload('docs-site', { container: { command: ['httpd -f -p 8080'] } })], restarted('docs-site')],
    finds: ['start-failed', 'Deployment/docs-site', 'httpd -f -p 8080'],
  },
  {
    name: 'script-saved-with-crlf',
    steps: [
      [
        configMap('boot', { 'start.sh': '#!/bin/sh\r\nsleep 86400\r\n' }),
        workload(
          'importer',
          mounting({ configMap: { name: 'boot', defaultMode: 0o755 } }, { container: { command: ['/data/start.sh'] } }),
        ),
      ],
      restarted('importer'),
    ],
    finds: ['start-failed', 'Deployment/importer', '/data/start.sh'],
  },
  {
    name: 'user-may-not-make-its-folder',
    steps: [
      [
        workload('dashboards', {
          script: `mkdir /plugins || exit 1; ${serves()}`,
          pod: { securityContext: { runAsUser: 472, runAsNonRoot: true } },
        }),
      ],
      restarted('dashboards'),
    ],
    finds: ['app-error', 'Deployment/dashboards', '/plugins', 'Permission denied'],
  },
  {
    name: 'read-only-root-after-hardening',
    steps: [
      [
        workload('web-cache', {
          script:
            'mkdir -p /var/cache/nginx 2>/dev/null || { echo \'2027/01/02 06:00:01 [emerg] 1#1: mkdir() "/var/cache/nginx/client_temp" failed (30: Read-only file system)\'; exit 1; }; exec sleep 86400',
        }),
      ],
      ready('web-cache'),
      kubectl(
        'patch',
        'deployment/web-cache',
        '-p',
        JSON.stringify({
          spec: {
            template: { spec: { containers: [{ name: 'app', securityContext: { readOnlyRootFilesystem: true } }] } },
          },
        }),
      ),
      restarted('web-cache'),
    ],
    finds: ['volume-permission', 'Deployment/web-cache', '/var/cache/nginx', /read-?only/i],
  },
  {
    name: 'init-user-zero-under-non-root-pod',
    steps: [
      [
        workload('search', {
          kind: 'StatefulSet',
          pod: {
            securityContext: { runAsNonRoot: true, runAsUser: 1000 },
            initContainers: [container('fix-owner', 'true', { securityContext: { runAsUser: 0 } })],
          },
        }),
      ],
      waiting('search', /ConfigError/),
      lasts(5),
    ],
    finds: ['start-failed', 'StatefulSet/search', 'fix-owner', /root/i],
  },
  {
    name: 'init-waits-for-a-service-never-made',
    steps: [
      [
        workload('checkout', {
          pod: {
            initContainers: [
              container(
                'wait-for-db',
                'until nc -w 2 orders-db 5432 </dev/null 2>/dev/null; do echo "waiting for orders-db"; sleep 2; done',
              ),
            ],
          },
        }),
      ],
      waiting('checkout', /PodInitializing/),
      lasts(60),
    ],
    finds: ['dependency-address', 'Deployment/checkout', 'orders-db'],
  },
  {
    name: 'init-waits-for-a-file',
    steps: [
      [
        workload('recommender', {
          pod: {
            initContainers: [
              container(
                'await-model',
                'while [ ! -f /tmp/model.ready ]; do echo "Waiting for /tmp/model.ready ..."; sleep 3; done',
              ),
            ],
          },
        }),
      ],
      waiting('recommender', /PodInitializing/),
      lasts(60),
    ],
    finds: ['rollout-stuck', 'Deployment/recommender', 'await-model', 'model.ready'],
  },
  {
    name: 'init-download-answers-404',
    steps: [
      [server('assets'), service('assets')],
      ready('assets'),
      [
        workload('maps', {
          pod: {
            initContainers: [
              container('fetch-tiles', 'echo fetching tiles; wget -O /tmp/t.tgz http://assets/tiles-v9.tgz'),
            ],
          },
        }),
      ],
      restarted('maps'),
    ],
    finds: ['app-error', 'Deployment/maps', 'fetch-tiles', '404'],
  },
  {
    name: 'migration-job-with-advice-after-the-error',
    steps: [
      [
        job('schema-upgrade', {
          spec: { backoffLimit: 1 },
          script: `${print('Applying 0041_add_index.sql', 'psql:0042_email.sql:3: ERROR:  could not create unique index "users_email_key"', 'DETAIL:  Key (tenant)=(7) is duplicated.', 'Rolling back', 'make: *** [Makefile:12: migrate] Error 3')}; exit 2`,
        }),
      ],
      event(/^BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'Job/schema-upgrade', 'users_email_key'],
  },
  {
    name: 'cron-upload-is-denied',
    steps: [
      [
        cronJob('nightly-backup', {
          script: dies(
            'Dumping 14 tables',
            'Dump complete (212 MB)',
            'upload failed: ./dump.gz to s3://acme-backups/dump.gz An error occurred (AccessDenied) when calling the PutObject operation: Access Denied',
            'Cleaning up',
          ),
        }),
      ],
      kubectl('create', 'job', 'nightly-backup-manual', '--from=cronjob/nightly-backup'),
      event(/^BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'CronJob/nightly-backup', 'AccessDenied'],
  },
  {
    name: 'one-off-pod-failed',
    steps: [
      [
        barePod('reindex', {
          script: `${print('reindexing products', 'index products_v3 does not exist')}; exit 4`,
          pod: { restartPolicy: 'Never' },
        }),
      ],
      inPhase('reindex', 'Failed'),
    ],
    finds: ['app-error', 'Pod/reindex', 'products_v3'],
  },
  {
    name: 'jvm-heap-is-exhausted',
    steps: [
      [
        workload('report-engine', {
          container: { ...env({ JAVA_OPTS: '-Xmx64m' }), ...limits({ memory: '512Mi' }) },
          script: `${print('INFO loading 2400000 rows', 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space', '\tat java.base/java.util.Arrays.copyOf(Arrays.java:3512)', '\tat com.acme.Report.load(Report.java:88)')}; exit 1`,
        }),
      ],
      restarted('report-engine'),
    ],
    finds: ['oom-killed', 'Deployment/report-engine', 'Java heap space'],
  },
  {
    name: 'secret-key-in-another-case',
    steps: [
      [
        secret('stripe', { 'api-key': 'placeholder' }),
        workload('billing', {
          container: { env: [{ name: 'STRIPE_KEY', valueFrom: { secretKeyRef: { name: 'stripe', key: 'API_KEY' } } }] },
        }),
      ],
      waiting('billing', /ConfigError/),
    ],
    finds: ['secret-missing', 'Deployment/billing', 'stripe', 'API_KEY'],
  },
  {
    name: 'deployment-evicted-for-scratch-files',
    steps: [
      [
        workload(
          'transcoder',
          mounting(
            { emptyDir: {} },
            {
              container: limits({ 'ephemeral-storage': '2Mi' }),
              script: 'dd if=/dev/zero of=/data/frames bs=1M count=6; exec sleep 86400',
            },
          ),
        ),
      ],
      inPhase('transcoder', 'Failed'),
      lasts(5),
    ],
    finds: ['evicted', 'Deployment/transcoder', '2Mi'],
  },
];
