// Which line of a crashing container's log reaches the root cause. The logs are made up and model-labelled.
import { app, repeated, runReport } from '../testing/systems.ts';

const loud = (line) => repeated(line, 12);
const metrics = loud('ERROR metrics push to statsd:8125 failed, will retry');
const bye = 'INFO closing connections\nINFO flushing buffers\nINFO shutdown complete';
const json = (level, msg, more = {}) => JSON.stringify({ level, msg, ...more });

/** What an engineer would look up, then the log. */
const cases = [
  ['PAYMENT_KEY', 'starting', 'PAYMENT_KEY is not set', 'bye'],
  ['/etc/app/rules.yml', metrics, 'FATAL cannot read /etc/app/rules.yml', bye],
  ['9443', 'WARN old flag --v', 'listen tcp :9443: bind: address already in use', 'exiting'],
  ['pool_size', metrics, 'ERROR pool_size must be positive, got -4', bye],
  [
    'ledger-db',
    'ERROR cache warm-up failed (ignored)',
    'ERROR could not translate host name "ledger-db"',
    'FATAL startup failed',
  ],
  [
    'tenant_id',
    'Exception in thread "main" BootException: context failed',
    '\tat a.B.run(B.java:3)',
    'Caused by: BeanException: repo',
    '\tat a.C.x(C.java:9)',
    'Caused by: SQLException: column tenant_id does not exist',
    '\t... 12 more',
    bye,
  ],
  [
    'SMTP_HOST',
    metrics,
    'Traceback (most recent call last):',
    '  File "a.py", line 3, in <module>',
    '    h = env[k]',
    "KeyError: 'SMTP_HOST'",
  ],
  [
    '/certs/tls.key',
    loud(json('error', 'trace export failed')),
    json('fatal', 'startup failed', { error: 'open /certs/tls.key: permission denied' }),
  ],
  [
    'batch.window',
    'level=warn msg="slow disk"',
    'level=error msg="invalid setting" key=batch.window value=5x',
    'level=info msg=stopped',
  ],
  ['order.timeout', loud('错误 上报监控失败，稍后重试'), '致命错误：配置项 order.timeout 不合法', '服务已停止'],
  ['/data/keys.pem', '正在启动', '找不到文件 /data/keys.pem', '程序退出'],
  ['0042', metrics, 'schema is at 0039 but this build needs 0042', 'refusing to start'],
  ['eu-west-9', 'loading config', 'unknown region eu-west-9', 'cleaning up', 'done'],
  [
    'left-pad',
    "Error: Cannot find module 'left-pad'",
    '    at load (loader:1:2)',
    '{',
    "  code: 'MODULE_NOT_FOUND'",
    '}',
    'Node.js v20.1.0',
  ],
  [
    'libpq.so.5',
    'WARN running as root',
    'app: error while loading shared libraries: libpq.so.5: cannot open shared object file',
  ],
  [
    '--shards',
    'flag provided but not defined: --shards',
    'Usage of app:',
    '  -on-error string',
    '    what to do on error (default "fail")',
  ],
  [
    '/var/wal',
    metrics,
    'ERROR write /var/wal/01: no space left on device',
    loud('ERROR request aborted: shutting down'),
  ],
  [
    'report_ro',
    'WARN slow DNS',
    'FATAL: password authentication failed for user "report_ro"',
    'ERROR failed to close pool: already closed',
  ],
  ['lic-77', metrics, 'licence lic-77 expired on 2026-01-01', 'exit 1'],
  [
    'MAX_CONN',
    'panic: MAX_CONN: parsing "ten": invalid syntax',
    '',
    'goroutine 1 [running]:',
    'main.main()',
    '\t/src/main.go:12 +0x1d',
    'exit status 2',
  ],
  [
    'queue.url',
    'APPLICATION FAILED TO START',
    '',
    'Description:',
    '',
    'Property queue.url is required',
    '',
    'Action:',
    'Update your configuration',
  ],
  ['retry_limit', 'ERROR configuration is invalid:', '  - retry_limit: expected a number', 'FATAL exiting'],
  ['/run/app.lock', metrics, 'another instance holds /run/app.lock', 'giving up'],
  [
    'orders.v3',
    'ERROR connect to kafka:9092 refused',
    'INFO connected to kafka:9092',
    'ERROR topic orders.v3 does not exist',
    bye,
  ],
  [
    'proxy_pas',
    'nginx: [warn] user directive ignored',
    'nginx: [emerg] unknown directive "proxy_pas" in /etc/nginx/a.conf:7',
  ],
  ['jq', 'preparing', '/entry.sh: line 4: jq: not found'],
  ['BUCKET', '/entry.sh: line 9: BUCKET: parameter not set'],
  ['seg-19.idx', loud('WARN cache miss ratio high'), 'checksum mismatch in seg-19.idx', bye],
  ['JWT_SECRET', 'ERROR optional plugin geoip not found, continuing', 'JWT_SECRET too short (8 < 32)', 'terminated'],
  [
    'vault.internal',
    json(30, 'boot'),
    json(60, 'boot failed', { err: { message: 'getaddrinfo ENOTFOUND vault.internal', stack: 'at x '.repeat(120) } }),
  ],
  ['feature_map', json('error', 'bad config', { trace: 'a1'.repeat(220), field: 'feature_map' })],
  ['cache.ttl', `FATAL ${'could not create the bean; nested: '.repeat(14)}no value for cache.ttl`],
  [
    'api.pay.test',
    metrics,
    'E0102 10:00:00.1 1 tls.go:4] x509: certificate for api.pay.test has expired',
    'I0102 10:00:00.2 1 main.go:9] stopping',
  ],
  [
    'WORKERS',
    "thread 'main' panicked at src/main.rs:4:5:",
    'WORKERS must be a number',
    'note: run with `RUST_BACKTRACE=1` to display a backtrace',
  ],
  [
    'V7__tax.sql',
    'ERROR migration V7__tax.sql failed: duplicate column',
    'INFO rolling back',
    'ERROR process exited with code 1',
  ],
  ['/srv/tpl', 'FATAL template directory /srv/tpl is empty', loud('ERROR failed to flush spans: connection refused')],
  ['zstd9', metrics, 'unsupported codec zstd9', loud('WARN worker did not stop in time')],
  ['10.2.0.8:6379', '[警告] 配置项 old.key 已废弃', '[错误] 连接 10.2.0.8:6379 被拒绝', '[错误] 启动失败，即将退出'],
  ['APP_ID', '错误：加载可选插件失败，已忽略', '环境变量 APP_ID 未设置', '正在释放资源'],
  [
    '65536',
    'ERROR bootstrap checks failed',
    'max file descriptors [4096] is too low, increase to at least [65536]',
    bye,
  ],
  [
    'Billing:Url',
    'Unhandled exception. System.AggregateException: One or more errors occurred.',
    ' ---> System.ArgumentException: Billing:Url is empty',
    '   at App.Main()',
    '   --- End of inner exception stack trace ---',
  ],
  [
    'rates.csv',
    'Error: failed to start',
    '',
    'Caused by:',
    '    0: loading prices',
    '    1: rates.csv has no header row',
  ],
  ['node-7', 'INFO error_log=/dev/stderr fail_fast=true', 'duplicate member id node-7', 'INFO 0 errors while draining'],
  ['HEAP_MB', 'WARN HEAP_MB=9000 exceeds the allowed 4096', 'FATAL aborting because of the previous warning'],
  [
    '/models/v4',
    'ERROR [non-fatal] telemetry.test unreachable',
    'expected a manifest in /models/v4, found none',
    'goodbye',
  ],
  [
    'sign.key',
    loud('level=error msg="scrape failed" err="timeout"'),
    'level=error msg="cannot start" err="sign.key is malformed"',
    'level=error msg="server stopped" err="context canceled"',
  ],
  [
    'db.yml',
    'Traceback (most recent call last):',
    '  File "a.py", line 1',
    "FileNotFoundError: No such file: 'db.yml'",
    '',
    'During handling of the above exception, another exception occurred:',
    '',
    'Traceback (most recent call last):',
    '  File "a.py", line 4',
    'RuntimeError: startup failed',
  ],
  [
    'Mars/Base',
    '\u001b[33mWARN\u001b[0m no colour',
    '\u001b[31mERROR\u001b[0m bad time zone Mars/Base',
    'See https://docs.test/errors for help',
  ],
  ['ledger.write', metrics, 'token lacks scope ledger.write', 'FATAL unrecoverable error, exiting with code 3'],
  [
    'shard_count',
    'CRITICAL shard_count changed from 8 to 12',
    'ERROR could not send crash report to sentry.test:443',
    bye,
  ],
  ['QUEUE_NAME', metrics, 'INFO loading settings', 'need QUEUE_NAME to run', bye],
  ['8443', 'ERROR failed to load optional theme /t/dark.css', 'port 8443 is taken by pid 12', 'exiting'],
  ['fx.rates', metrics, 'ERROR table fx.rates is missing', metrics],
  [
    '/etc/ca.pem',
    'ERROR cannot parse /etc/ca.pem',
    'WARN 3 jobs dropped',
    'INFO uptime 2s',
    'ERROR shutdown hook failed: timeout after 30s',
  ],
  ['v12', loud('[错误] 上报监控失败，稍后重试'), '数据格式为 v12，本程序只认 v11', '程序退出'],
  [
    'min_idle',
    'WARN old flag',
    'min_idle (50) is greater than max (10)',
    'stopping workers',
    'closing pool',
    'flushing logs',
    'releasing lock',
    'bye',
  ],
  [
    'acct-31',
    json('error', 'scrape failed'),
    json('error', 'account is suspended', { account: 'acct-31' }),
    json('error', 'exiting', { code: 1 }),
  ],
  [
    'TZ_NAME',
    'ERROR: TZ_NAME has a bad value',
    'ERROR: see the message above',
    'ERROR: container will exit in 5 seconds',
  ],
];

test.each(cases)('the root cause and its evidence name %s', async (token, ...lines) => {
  const { findings } = await runReport([app('x', { crashes: true, log: lines.join('\n') })]);

  expect(findings[0]?.rootCause).toContain(token);
  expect(findings[0]?.evidence.map(({ quote }) => quote).join('\n')).toContain(token);
});

test('a message at the far end of a long line is quoted too', async () => {
  const log = JSON.stringify({ level: 'fatal', build: 'x'.repeat(600), msg: 'PAYMENT_URL is not set' });
  const { findings } = await runReport([app('x', { crashes: true, log })]);

  expect(findings[0]?.evidence[1]?.quote).toBe('PAYMENT_URL is not set');
});
