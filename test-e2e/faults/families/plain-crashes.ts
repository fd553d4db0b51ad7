// Programs whose one deciding log line sits among the noise that their runtime usually prints.
import type { Fault } from '../fault.ts';
import { dies, env, print, server, service, workload } from '../manifests.ts';
import { ready, restarted } from '../steps.ts';

const crash = (name: string, app: string, lines: string[], ...signature: (string | RegExp)[]): Fault => ({
  name,
  steps: [[workload(app, { script: dies(...lines) })], restarted(app)],
  finds: ['app-error', `Deployment/${app}`, ...signature],
});

export const plainCrashes: Fault[] = [
  crash(
    'rails-key-not-found',
    'storefront',
    [
      '=> Booting Puma',
      '=> Rails 7.1.3 application starting in production',
      'W, [2027-01-02T06:00:01.120 #1]  WARN -- : Sentry DSN is missing, error reporting is off',
      'Exiting',
      `/app/config/initializers/shipping.rb:4:in 'fetch': key not found: "CARRIER_ACCOUNT_ID" (KeyError)`,
      "\tfrom /app/config/initializers/shipping.rb:4:in '<main>'",
      "\tfrom /usr/local/bundle/gems/railties-7.1.3/lib/rails/engine.rb:690:in 'load'",
      "\tfrom bin/rails:4:in '<main>'",
    ],
    'CARRIER_ACCOUNT_ID',
  ),
  crash(
    'dotnet-unhandled-exception',
    'invoicing',
    [
      'warn: Microsoft.AspNetCore.DataProtection.Repositories.FileSystemXmlRepository[60]',
      "      Storing keys in a directory '/root/.aspnet/DataProtection-Keys' that may not be persisted outside of the container.",
      'fail: Microsoft.Extensions.Hosting.Internal.Host[11]',
      '      Hosting failed to start',
      "Unhandled exception. System.IO.FileNotFoundException: Could not find file '/app/templates/invoice.html'.",
      "File name: '/app/templates/invoice.html'",
      '   at Interop.ThrowExceptionForIoErrno(ErrorInfo errorInfo, String path, Boolean isDirError)',
      '   at Program.<Main>$(String[] args) in /src/Program.cs:line 31',
    ],
    '/app/templates/invoice.html',
  ),
  crash(
    'rust-panic-with-message-on-next-line',
    'ranker',
    [
      '2027-01-02T06:00:01.001Z  INFO ranker: starting version=0.9.2',
      '2027-01-02T06:00:01.004Z  WARN ranker::cache: snapshot not found, starting cold',
      "thread 'main' panicked at src/settings.rs:58:14:",
      'SHARD_COUNT must be a number: ParseIntError { kind: InvalidDigit }',
      'note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace',
    ],
    'SHARD_COUNT',
  ),
  crash(
    'pydantic-names-the-field-below',
    'scoring',
    [
      'INFO:     Started parent process [1]',
      'Traceback (most recent call last):',
      '  File "/app/main.py", line 9, in <module>',
      '    settings = Settings()',
      '  File "/usr/local/lib/python3.12/site-packages/pydantic/main.py", line 212, in __init__',
      '    validated_self = self.__pydantic_validator__.validate_python(data, self_instance=self)',
      'pydantic_core._pydantic_core.ValidationError: 1 validation error for Settings',
      'feature_bucket',
      '  Field required [type=missing, input_value={}, input_type=dict]',
      '    For further information visit https://errors.pydantic.dev/2.9/v/missing',
    ],
    'feature_bucket',
  ),
  crash(
    'gunicorn-worker-fails-to-boot',
    'accounts',
    [
      '[2027-01-02 06:00:01 +0000] [1] [INFO] Starting gunicorn 22.0.0',
      '[2027-01-02 06:00:01 +0000] [1] [INFO] Listening at: http://0.0.0.0:8000 (1)',
      '[2027-01-02 06:00:02 +0000] [7] [ERROR] Exception in worker process',
      'Traceback (most recent call last):',
      '  File "/app/accounts/wsgi.py", line 3, in <module>',
      '    import phonenumbers',
      "ModuleNotFoundError: No module named 'phonenumbers'",
      '[2027-01-02 06:00:02 +0000] [7] [INFO] Worker exiting (pid: 7)',
      '[2027-01-02 06:00:02 +0000] [1] [ERROR] Worker (pid:7) exited with code 3',
      '[2027-01-02 06:00:02 +0000] [1] [ERROR] Shutting down: Master',
      '[2027-01-02 06:00:02 +0000] [1] [ERROR] Reason: Worker failed to boot.',
    ],
    'phonenumbers',
  ),
  crash(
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
  crash(
    'npm-talks-after-the-error',
    'webhooks',
    [
      '> webhooks@3.2.0 start',
      '(node:18) [DEP0040] DeprecationWarning: The `punycode` module is deprecated.',
      'node:fs:573',
      '  return binding.open(',
      '                 ^',
      "Error: ENOENT: no such file or directory, open '/etc/webhooks/routes.json'",
      '    at Object.openSync (node:fs:573:18)',
      '    at load (/app/src/routes.js:8:19) {',
      '  errno: -2,',
      "  code: 'ENOENT',",
      '}',
      'Node.js v20.11.1',
      'npm error Lifecycle script `start` failed with error:',
      'npm error code 1',
      'npm error path /app',
      'npm error command failed',
      'npm error command sh -c node src/index.js',
    ],
    '/etc/webhooks/routes.json',
  ),
  crash(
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
  crash(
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
  crash(
    'php-class-not-found',
    'cms',
    [
      'PHP Warning:  Module "intl" is already loaded in Unknown on line 0',
      'PHP Deprecated:  Creation of dynamic property Kernel::$env is deprecated in /var/www/src/Kernel.php on line 20',
      'PHP Fatal error:  Uncaught Error: Class "Imagick" not found in /var/www/src/Thumbnails.php:17',
      'Stack trace:',
      '#0 /var/www/bin/console(12): Thumbnails->__construct()',
      '#1 {main}',
      '  thrown in /var/www/src/Thumbnails.php on line 17',
    ],
    'Imagick',
  ),
  crash(
    'list-of-problems-under-a-heading',
    'mailer',
    [
      '[06:00:01] loading settings from the environment',
      '[06:00:01] ERROR Invalid configuration:',
      '  - BOUNCE_DOMAIN: is required',
      '[06:00:01] closing 0 connections',
      '[06:00:01] ERROR Process exiting with code 1',
    ],
    'BOUNCE_DOMAIN',
  ),
  crash(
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
  crash(
    'elixir-variable-is-missing',
    'presence',
    [
      '06:00:01.101 [info] Loading 212 CA(s) from :otp store',
      'ERROR! Config provider Config.Reader failed with:',
      '** (RuntimeError) environment variable PHX_HOST is missing.',
      '    /app/releases/0.1.0/runtime.exs:24: (file)',
      '    (elixir 1.16.0) src/elixir.erl:405: :elixir.eval_external_handler/3',
      'Runtime terminating during boot ({,[{elixir_eval,__FILE__,1}]})',
      'Crash dump is being written to: erl_crash.dump...done',
    ],
    'PHX_HOST',
  ),
  {
    name: 'node-dials-a-port-the-service-lacks',
    steps: [
      [server('redis'), service('redis', { port: 6379 })],
      ready('redis'),
      [
        workload('queue-ui', {
          script: dies(
            'info: queue-ui 1.4.0 starting',
            'Error: connect ECONNREFUSED redis:6380',
            '    at TCPConnectWrap.afterConnect [as oncomplete] (node:net:1595:16)',
            'Node.js v20.11.1',
          ),
          container: env({ REDIS_HOST: 'redis', REDIS_PORT: '6380' }),
        }),
      ],
      restarted('queue-ui'),
    ],
    staged: 'log lines',
    finds: ['dependency-port', 'Deployment/queue-ui', '6380', '6379'],
  },
  {
    name: 'libpq-cannot-translate-the-host',
    steps: [
      [server('orders-db'), service('orders-db', { port: 5432 })],
      ready('orders-db'),
      [
        workload('orders', {
          script: dies(
            'Performing system checks...',
            'Traceback (most recent call last):',
            '  File "/app/manage.py", line 22, in <module>',
            'django.db.utils.OperationalError: could not translate host name "order-db" to address: Name or service not known',
          ),
          container: env({ DB_HOST: 'order-db', DB_PORT: '5432' }),
        }),
      ],
      restarted('orders'),
    ],
    staged: 'log lines',
    finds: ['dependency-address', 'Deployment/orders', 'order-db'],
  },
  {
    name: 'setting-out-of-range-after-a-while',
    steps: [
      [
        workload('thumbnailer', {
          script:
            `${print('INFO  warming up', 'ERROR thumbnail 8812 skipped: corrupt header', 'INFO  ready')}; sleep 4; ` +
            'echo "WORKER_THREADS=$WORKER_THREADS is out of range (1-64)" >&2; echo "INFO  goodbye"; exit 2',
          container: env({ WORKER_THREADS: '640' }),
        }),
      ],
      restarted('thumbnailer'),
    ],
    finds: ['app-error', 'Deployment/thumbnailer', 'WORKER_THREADS'],
  },
];
