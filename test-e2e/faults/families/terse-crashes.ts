// Programs that say once, and often without an error word, what stops them, among lines that sound worse.
import type { Fault } from '../fault.ts';
import {
  configMap,
  container,
  dies,
  env,
  httpProbe,
  job,
  mounting,
  print,
  repeats,
  server,
  workload,
} from '../manifests.ts';
import { event, inPhase, lasts, restarted } from '../steps.ts';

const crash = (name: string, app: string, lines: string[], ...signature: (string | RegExp)[]): Fault => ({
  name,
  steps: [[workload(app, { script: dies(...lines) })], restarted(app, 1), lasts(3)],
  finds: ['app-error', `Deployment/${app}`, ...signature],
});

const unready = (name: string, app: string, once: string[], ever: string[], ...signature: string[]): Fault => ({
  name,
  steps: [
    [
      server(
        app,
        { container: { readinessProbe: httpProbe({ path: '/ready' }) } },
        `${print(...once)}; ${repeats(...ever)}`,
      ),
    ],
    event(/Readiness probe failed.*404/, 5),
    lasts(10),
  ],
  finds: ['readiness-failing', `Deployment/${app}`, ...signature],
});

export const terseCrashes: Fault[] = [
  crash(
    'script-lists-checks-and-one-is-bad',
    'payouts',
    [
      '[entrypoint] running preflight',
      '[entrypoint] check timezone ... ok',
      '[entrypoint] check /etc/payouts/signing.pem ... MISSING',
      '[entrypoint] check disk space ... ok',
      '[entrypoint] check error page templates ... ok',
      '[entrypoint] 1 of 4 checks failed, aborting',
    ],
    '/etc/payouts/signing.pem',
  ),
  crash(
    'value-is-not-one-of-the-choices',
    'mailer',
    [
      'mailer 2.8.1',
      'warning: could not read /etc/mailer/local.conf, using defaults',
      'DELIVERY_MODE is "smpt", expected one of: smtp, ses, log',
      'see https://docs.example.com/mailer/config for help',
      'bye',
    ],
    'smpt',
  ),
  {
    name: 'sourced-file-lacks-a-variable',
    steps: [
      [
        configMap('labels-env', { 'app.env': 'REGION=eu\nPRINTER_QUEU=dock-4\n' }),
        workload(
          'labels',
          mounting(
            { configMap: { name: 'labels-env' } },
            {
              script: `trap 'echo "cleaning up"; echo "startup failed"' EXIT; set -eu; echo "WARN no error handler set"; . /data/app.env; echo "queue $PRINTER_QUEUE"; exec sleep 86400`,
            },
          ),
        ),
      ],
      restarted('labels', 1),
    ],
    finds: ['app-error', 'Deployment/labels', 'PRINTER_QUEUE'],
  },
  crash(
    'spring-placeholder-deep-in-one-line',
    'loyalty',
    [
      '2027-01-02 07:00:01.100  INFO 1 --- [main] c.e.loyalty.Application : Starting Application using Java 21',
      '2027-01-02 07:00:02.310 ERROR 1 --- [main] o.s.b.a.m.MetricsExporter : Failed to publish metrics, will retry',
      '2027-01-02 07:00:03.420 ERROR 1 --- [main] o.s.boot.SpringApplication : Application run failed',
      '',
      "org.springframework.beans.factory.UnsatisfiedDependencyException: Error creating bean with name 'pointsController' defined in URL [jar:nested:/app/app.jar/!BOOT-INF/classes/!/com/example/loyalty/PointsController.class]: Unsatisfied dependency expressed through constructor parameter 0: Error creating bean with name 'pointsService': Injection of autowired dependencies failed",
      '\tat org.springframework.beans.factory.support.ConstructorResolver.createArgumentArray(ConstructorResolver.java:795)',
      "Caused by: org.springframework.beans.factory.BeanCreationException: Error creating bean with name 'pointsService': Injection of autowired dependencies failed",
      '\t... 19 common frames omitted',
      `Caused by: java.lang.IllegalArgumentException: Could not resolve placeholder 'points.expiry-days' in value "\${points.expiry-days}"`,
      '\t... 33 common frames omitted',
    ],
    'points.expiry-days',
  ),
  crash(
    'java-innermost-cause-says-nothing',
    'signer',
    [
      '07:00:01.100 [main] INFO  signer.Main - loading keys',
      'Exception in thread "main" java.lang.IllegalStateException: Cannot open keystore /etc/signer/prod.p12',
      '\tat signer.Keys.load(Keys.java:41)',
      '\tat signer.Main.main(Main.java:18)',
      'Caused by: java.io.EOFException',
      '\tat java.base/java.io.DataInputStream.readInt(DataInputStream.java:398)',
      '\t... 2 more',
    ],
    '/etc/signer/prod.p12',
  ),
  crash(
    'python-handler-raises-a-vaguer-error',
    'forecast',
    [
      'INFO:forecast:loading settings',
      'Traceback (most recent call last):',
      '  File "/app/settings.py", line 12, in load',
      '    bucket = os.environ[name]',
      '  File "<frozen os>", line 714, in __getitem__',
      "KeyError: 'MODEL_BUCKET'",
      '',
      'During handling of the above exception, another exception occurred:',
      '',
      'Traceback (most recent call last):',
      '  File "/app/main.py", line 4, in <module>',
      '    settings.load()',
      '  File "/app/settings.py", line 14, in load',
      '    raise ConfigError("invalid configuration")',
      'settings.ConfigError: invalid configuration',
    ],
    'MODEL_BUCKET',
  ),
  crash(
    'yaml-error-names-its-place-below',
    'rules',
    [
      '2027-01-02 07:00:01,100 WARNING urllib3 is old, upgrade it',
      'Traceback (most recent call last):',
      '  File "/app/main.py", line 7, in <module>',
      '    rules = yaml.safe_load(handle)',
      'yaml.scanner.ScannerError: mapping values are not allowed here',
      '  in "/etc/rules/pricing.yaml", line 14, column 12',
    ],
    '/etc/rules/pricing.yaml',
  ),
  crash(
    'go-plain-log-then-exit-status',
    'shortener',
    [
      '2027/01/02 07:00:01 maxprocs: Leaving GOMAXPROCS=2: CPU quota undefined',
      '2027/01/02 07:00:01 failed to load .env file, continuing with the environment',
      '2027/01/02 07:00:01 parse LINK_TTL: time: unknown unit "d" in duration "30d"',
      'exit status 1',
    ],
    'LINK_TTL',
    '30d',
  ),
  crash(
    'slog-names-the-key-in-an-attribute',
    'quotas',
    [
      '{"time":"2027-01-02T07:00:01Z","level":"INFO","msg":"starting","version":"1.4.0"}',
      '{"time":"2027-01-02T07:00:01Z","level":"WARN","msg":"tracing disabled","error":"no endpoint"}',
      '{"time":"2027-01-02T07:00:01Z","level":"ERROR","msg":"invalid setting","key":"limits.burst","value":"-5"}',
      '{"time":"2027-01-02T07:00:01Z","level":"INFO","msg":"shutdown complete"}',
    ],
    'limits.burst',
  ),
  crash(
    'node-prints-its-source-and-properties',
    'webhooks',
    [
      '(node:1) [DEP0040] DeprecationWarning: The `punycode` module is deprecated.',
      'node:internal/url:806',
      '    const href = bindingUrl.parse(input, base, raiseException);',
      '                            ^',
      '',
      'TypeError: Invalid URL',
      '    at new URL (node:internal/url:806:29)',
      '    at Object.<anonymous> (/app/src/config.js:11:18) {',
      "  code: 'ERR_INVALID_URL',",
      "  input: 'hooks.example.com/callback'",
      '}',
      '',
      'Node.js v20.11.1',
    ],
    'hooks.example.com/callback',
  ),
  crash(
    'nginx-certificate-is-absent',
    'edge',
    [
      '/docker-entrypoint.sh: Launching /docker-entrypoint.d/10-listen-on-ipv6-by-default.sh',
      '10-listen-on-ipv6-by-default.sh: info: can not modify /etc/nginx/conf.d/default.conf (read-only file system?)',
      '/docker-entrypoint.sh: Configuration complete; ready for start up',
      '2027/01/02 07:00:01 [warn] 1#1: the "listen ... http2" directive is deprecated in /etc/nginx/conf.d/default.conf:3',
      'nginx: [emerg] cannot load certificate "/etc/nginx/tls/edge.crt": BIO_new_file() failed (SSL: error:80000002:system library::No such file or directory:calling fopen(/etc/nginx/tls/edge.crt, r) error:10000080:BIO routines::no such file)',
    ],
    '/etc/nginx/tls/edge.crt',
  ),
  crash(
    'chinese-value-out-of-range',
    'coupon',
    [
      '2027-01-02 07:00:01 [信息] 优惠券服务启动中',
      '2027-01-02 07:00:01 [错误] 上报监控指标失败，已忽略',
      '2027-01-02 07:00:02 [信息] 正在校验配置',
      '2027-01-02 07:00:02 [错误] 配置项 coupon.max_discount 的值 150 超出范围 0-100',
      '2027-01-02 07:00:02 [错误] 配置校验未通过，共 1 处问题',
      '2027-01-02 07:00:02 [信息] 进程退出',
    ],
    'coupon.max_discount',
  ),
  crash(
    'chinese-script-with-no-level',
    'settle',
    ['开始初始化结算服务', '未找到缓存文件，跳过预热', '请设置环境变量 SETTLE_MERCHANT_ID', '启动终止'],
    'SETTLE_MERCHANT_ID',
  ),
  {
    name: 'worker-dies-while-heartbeats-go-on',
    steps: [
      [
        workload('thumbs', {
          kind: 'DaemonSet',
          script: `${print('level=info msg="worker started"', 'level=error msg="cannot load watermark" path=/opt/brand/mark.png')}; for i in $(seq 1 60); do echo "level=info msg=draining slot=$i errors=0"; done; ${dies('level=error msg="worker exited unexpectedly" code=1')}`,
        }),
      ],
      restarted('thumbs', 1),
    ],
    finds: ['app-error', 'DaemonSet/thumbs', '/opt/brand/mark.png'],
  },
  {
    name: 'init-schema-version-differs',
    steps: [
      [
        server('accounts', {
          kind: 'StatefulSet',
          pod: {
            initContainers: [
              container(
                'schema',
                dies(
                  'Checking schema',
                  'NOTICE: relation "errors" already exists, skipping',
                  'database is at version 41 but this release needs version 43',
                  'Run the migration job and try again.',
                ),
              ),
            ],
          },
        }),
      ],
      restarted('accounts', 1),
    ],
    finds: ['app-error', 'StatefulSet/accounts', '41', '43'],
  },
  {
    name: 'job-copies-from-an-absent-folder',
    steps: [
      [
        job('archive', {
          script:
            'set -x; echo "archiving $DAY"; cp -r /srv/exports/$DAY /tmp/out || { echo "ERROR: archive step failed"; exit 2; }',
          container: env({ DAY: '2027-01-01' }),
        }),
      ],
      inPhase('archive', 'Failed'),
      event(/BackoffLimitExceeded/),
    ],
    finds: ['job-failed', 'Job/archive', '/srv/exports/2027-01-01'],
  },
  unready(
    'unready-says-why-once-at-the-start',
    'suggest',
    ['INFO starting suggest 3.1', 'ERROR index file /var/lib/suggest/terms.idx not found, staying unready'],
    ['INFO GET /metrics 200', 'DEBUG gc pause 2ms'],
    '/var/lib/suggest/terms.idx',
  ),
  unready(
    'unready-waits-for-a-topic-in-json',
    'audit',
    ['{"level":"info","msg":"consumer starting"}'],
    [
      '{"level":"warn","msg":"not ready: topic does not exist","topic":"audit-events-v2"}',
      '{"level":"info","msg":"request","path":"/ready","status":404}',
    ],
    'audit-events-v2',
  ),
  unready(
    'unready-in-chinese-for-a-licence',
    'risk',
    ['2027-01-02 07:00:01 INFO 风控服务启动'],
    [
      '2027-01-02 07:00:02 WARN 许可证文件 /etc/risk/license.key 已过期，服务未就绪',
      '2027-01-02 07:00:02 INFO 心跳正常',
    ],
    '/etc/risk/license.key',
  ),
];
