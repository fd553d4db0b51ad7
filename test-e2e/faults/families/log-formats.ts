// Crashes logged in JSON, logfmt, Chinese and the formats of common servers.

import { crashFault, firstCrashFault, repeatLineScript } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import { container, crashScript, printScript, workload } from '../manifests.ts';
import { waitForRestarts } from '../steps.ts';

export const logFormats: Fault[] = [
  {
    name: 'chinese-json-log-in-init-container',
    steps: [
      [
        workload('wallet', {
          pod: {
            initContainers: [
              container(
                'schema',
                crashScript(
                  '{"level":"info","msg":"开始迁移"}',
                  '{"level":"fatal","msg":"迁移失败：字段 balance 已存在"}',
                  '{"level":"info","msg":"退出"}',
                ),
              ),
            ],
          },
        }),
      ],
      waitForRestarts('wallet'),
    ],
    finds: ['app-error', 'Deployment/wallet', 'schema', '字段 balance 已存在'],
  },
  {
    name: 'json-log-with-numeric-levels',
    steps: [
      [
        workload('notify', {
          script: crashScript(
            '{"level":50,"time":1798000000000,"msg":"template cache miss"}',
            '{"level":60,"time":1798000000100,"err":{"type":"TypeError","message":"SMTP_FROM is not a valid address","stack":"TypeError: SMTP_FROM is not a valid address\\n    at load (/app/config.js:14:9)"},"msg":"cannot start"}',
            '{"level":30,"time":1798000000200,"msg":"flushed 0 messages"}',
          ),
        }),
      ],
      waitForRestarts('notify'),
    ],
    finds: ['app-error', 'Deployment/notify', 'SMTP_FROM'],
  },
  {
    name: 'chinese-text-log-with-no-english-level',
    steps: [
      [
        workload('points', {
          kind: 'StatefulSet',
          script: crashScript(
            '2027-01-02 03:00:01 [信息] 正在加载配置',
            '2027-01-02 03:00:01 [警告] 缓存预热失败，已跳过',
            '2027-01-02 03:00:02 [致命] 启动失败：缺少配置项 points.expire_days',
            '2027-01-02 03:00:02 [信息] 正在释放资源',
            '2027-01-02 03:00:02 [信息] 进程退出',
          ),
        }),
      ],
      waitForRestarts('points'),
    ],
    finds: ['app-error', 'StatefulSet/points', 'points.expire_days'],
  },
  {
    name: 'logfmt-cause-amid-retries',
    steps: [
      [
        workload('ingester', {
          kind: 'StatefulSet',
          script: [
            repeatLineScript(
              30,
              'ts=2027-01-02T06:00:01Z level=error caller=push.go:77 msg="dropping out-of-order sample" series=$i',
            ),
            printScript(
              'ts=2027-01-02T06:00:02Z level=error caller=main.go:212 msg="error running ingester" err="open wal: segment 00000412 is corrupt: checksum mismatch"',
            ),
            repeatLineScript(
              12,
              'ts=2027-01-02T06:00:02Z level=info caller=module.go:90 msg="module stopped" module=m$i',
            ),
            'exit 1',
          ].join('; '),
        }),
      ],
      waitForRestarts('ingester'),
    ],
    finds: ['app-error', 'StatefulSet/ingester', '00000412'],
  },
  {
    name: 'json-cause-in-a-nested-field',
    steps: [
      [
        workload('identity', {
          script: crashScript(
            '{"@timestamp":"2027-01-02T06:00:01Z","log.level":"info","message":"Starting identity 5.2"}',
            '{"@timestamp":"2027-01-02T06:00:01Z","log.level":"fatal","message":"Startup aborted","error":{"type":"KeyLoadError","message":"signing key kid-2026-11 is not valid PEM"}}',
            '{"@timestamp":"2027-01-02T06:00:02Z","log.level":"error","message":"Could not flush telemetry: exporter is shut down"}',
          ),
        }),
      ],
      waitForRestarts('identity'),
    ],
    finds: ['app-error', 'Deployment/identity', 'kid-2026-11'],
  },
  {
    name: 'chinese-cause-before-a-general-failure',
    steps: [
      [
        workload('settlement', {
          script: crashScript(
            '2027-01-02 14:00:01.120 INFO  [main] c.p.Bootstrap - 正在加载清算规则',
            '2027-01-02 14:00:01.480 ERROR [main] c.p.RuleLoader - 配置项 settle.cutoff-time 的值 25:00 不是合法的时间',
            '2027-01-02 14:00:01.490 INFO  [main] c.p.Pool - 连接池已关闭',
            '2027-01-02 14:00:01.500 ERROR [main] c.p.Bootstrap - 应用启动失败，进程退出',
          ),
        }),
      ],
      waitForRestarts('settlement'),
    ],
    finds: ['app-error', 'Deployment/settlement', 'settle.cutoff-time'],
  },
  crashFault(
    'nginx-unknown-directive',
    'edge',
    [
      '/docker-entrypoint.sh: Looking for shell scripts in /docker-entrypoint.d/',
      '10-listen-on-ipv6-by-default.sh: info: can not modify /etc/nginx/conf.d/default.conf (read-only file system?)',
      '/docker-entrypoint.sh: Configuration complete; ready for start up',
      '2027/01/02 06:00:01 [emerg] 1#1: unknown directive "proxy_passs" in /etc/nginx/conf.d/default.conf:12',
      'nginx: [emerg] unknown directive "proxy_passs" in /etc/nginx/conf.d/default.conf:12',
    ],
    'proxy_passs',
  ),
  crashFault(
    'go-flag-before-its-usage',
    'compactor',
    [
      'flag provided but not defined: -retention-days',
      'Usage of /bin/compactor:',
      '  -fail-fast',
      '    \texit on the first error',
      '  -log-level string',
      '    \tone of debug, info, warn, error, fatal (default "info")',
      '  -timeout duration',
      '    \thow long before a request has failed (default 30s)',
    ],
    'retention-days',
  ),
  crashFault(
    'klog-fatal-after-errors',
    'syncer',
    [
      'I0102 06:00:01.100000       1 main.go:41] syncer v1.8.0',
      'E0102 06:00:01.200000       1 metrics.go:77] failed to register collector: duplicate metrics collector',
      'F0102 06:00:01.300000       1 main.go:88] unsupported storage backend "s4"',
      'goroutine 1 [running]:',
      'k8s.io/klog/v2.stacks(0x1)',
      '\t/go/pkg/mod/k8s.io/klog/v2@v2.60.1/klog.go:860 +0x8a',
    ],
    's4',
  ),
  crashFault(
    'zap-error-field-before-a-bare-fatal',
    'ledger',
    [
      '{"level":"info","ts":1798869601.1,"caller":"cmd/main.go:30","msg":"starting","version":"4.1.0"}',
      '{"level":"error","ts":1798869601.2,"caller":"otel/init.go:22","msg":"tracing disabled, continuing","error":"no exporter configured"}',
      '{"level":"error","ts":1798869601.3,"caller":"fx/rates.go:61","msg":"load currency table","error":"unknown currency code XBT in row 14"}',
      '{"level":"fatal","ts":1798869601.3,"caller":"cmd/main.go:52","msg":"startup aborted"}',
    ],
    'XBT',
  ),
  firstCrashFault(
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
  firstCrashFault(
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
  firstCrashFault(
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
  firstCrashFault(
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
  firstCrashFault(
    'chinese-script-with-no-level',
    'settle',
    ['开始初始化结算服务', '未找到缓存文件，跳过预热', '请设置环境变量 SETTLE_MERCHANT_ID', '启动终止'],
    'SETTLE_MERCHANT_ID',
  ),
  crashFault(
    'go-client-distrusts-an-issuer',
    'sso',
    [
      '{"level":"warn","time":"2027-01-02T09:09:00Z","message":"no cookie domain set, using the request host"}',
      '{"level":"info","time":"2027-01-02T09:09:00Z","message":"performing OIDC discovery"}',
      '{"level":"fatal","error":"tls: failed to verify certificate: x509: certificate signed by unknown authority","time":"2027-01-02T09:09:01Z","message":"could not initialise provider"}',
    ],
    'unknown authority',
  ),
];
