// Programs that exit with an error, where the cause is seldom the most alarming log line.

import { crashFault, firstCrashFault, repeatLineScript } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  barePod,
  configMap,
  container,
  crashScript,
  env,
  httpProbe,
  httpServer,
  httpServerScript,
  limits,
  printScript,
  service,
  withVolume,
  workload,
} from '../manifests.ts';
import { kubectl, waitForPhase, waitForReady, waitForRestarts } from '../steps.ts';

export const crashes: Fault[] = [
  {
    name: 'exit-137-is-not-memory',
    steps: [
      [
        workload('licensed', {
          script: `${printScript('FATAL licence file has expired')}; exit 137`,
          container: limits({ memory: '64Mi' }),
        }),
      ],
      waitForRestarts('licensed'),
    ],
    finds: ['app-error', 'Deployment/licensed', 'licence file has expired'],
  },
  {
    name: 'native-sidecar-crashes',
    steps: [
      [
        workload('inbox', {
          pod: {
            initContainers: [
              container('tunnel', `sleep 2; ${crashScript('Error: unknown flag --upstream-mode')}`, {
                restartPolicy: 'Always',
              }),
            ],
          },
        }),
      ],
      waitForRestarts('inbox'),
    ],
    finds: ['app-error', 'Deployment/inbox', 'tunnel', '--upstream-mode'],
  },
  {
    name: 'fatal-line-before-a-long-shutdown',
    steps: [
      [
        workload('quotes', {
          script: [
            repeatLineScript(30, 'ERROR metrics push failed, attempt $i'),
            printScript('FATAL keystore /etc/keys/app.jks has no alias signing-2027'),
            repeatLineScript(120, 'INFO closing worker $i'),
            crashScript('INFO shutdown complete'),
          ].join('; '),
        }),
      ],
      waitForRestarts('quotes'),
    ],
    finds: ['app-error', 'Deployment/quotes', 'signing-2027'],
  },
  {
    name: 'harmless-refusal-before-the-fatal-line',
    steps: [
      [
        workload('promo', {
          container: env({ OTEL_ENDPOINT: 'http://localhost:4317' }),
          script: crashScript(
            'WARN traces export: dial tcp 127.0.0.1:4317: connect: connection refused',
            'WARN cannot write /var/cache/promo: permission denied, caching is off',
            'invalid value "ten" for MAX_DISCOUNT: expected a number',
            'exit status 1',
          ),
        }),
      ],
      waitForRestarts('promo'),
    ],
    finds: ['app-error', 'Deployment/promo', 'MAX_DISCOUNT'],
  },
  {
    name: 'cause-only-in-the-termination-message',
    steps: [
      [
        workload('quiet', {
          script: 'echo starting; echo "shard map v9 is newer than this build" >/dev/termination-log; exit 3',
        }),
      ],
      waitForRestarts('quiet'),
    ],
    finds: ['app-error', 'Deployment/quiet', 'shard map v9'],
  },
  {
    name: 'crash-behind-failing-probes',
    steps: [
      [
        httpServer('tickets', {
          script: `echo loading; sleep 5; ${crashScript("Error: Cannot find module '@acme/pricing'", 'Require stack:', '- /app/index.js', '    at Module._load (node:internal/modules/cjs/loader:1051:27)', '', 'Node.js v20.11.1')}`,
          container: { readinessProbe: httpProbe(), livenessProbe: httpProbe({}, { failureThreshold: 10 }) },
        }),
        service('tickets'),
      ],
      waitForRestarts('tickets'),
    ],
    finds: ['app-error', 'Deployment/tickets', '@acme/pricing'],
  },
  {
    name: 'variable-unset-with-no-error-word',
    steps: [
      [
        workload('payment-worker', {
          script: `${printScript('Payment worker 2.4.1', 'Environment variable DEPLOY_ENV is undefined')}; ${crashScript('Usage: worker [--once]', 'See the manual for all settings.')}`,
        }),
      ],
      waitForRestarts('payment-worker'),
    ],
    finds: ['app-error', 'Deployment/payment-worker', 'DEPLOY_ENV'],
  },
  {
    name: 'config-mounted-in-another-folder',
    steps: [
      [
        configMap('catalog-settings', { 'settings.yaml': 'pageSize: 20' }),
        workload(
          'catalog',
          withVolume(
            { configMap: { name: 'catalog-settings' } },
            { script: `set -e; echo loading settings; cat /etc/catalog/settings.yaml; ${httpServerScript()}` },
          ),
        ),
      ],
      waitForRestarts('catalog'),
    ],
    finds: ['app-error', 'Deployment/catalog', '/etc/catalog/settings.yaml'],
  },
  {
    name: 'shell-script-has-a-syntax-error',
    steps: [
      [workload('log-rotator', { kind: 'DaemonSet', script: 'echo rotating\nif [ -d /tmp ]; then\n  sleep 86400\n' })],
      waitForRestarts('log-rotator'),
    ],
    finds: ['app-error', 'DaemonSet/log-rotator', 'syntax error'],
  },
  {
    name: 'user-may-not-make-its-folder',
    steps: [
      [
        workload('dashboards', {
          script: `mkdir /plugins || exit 1; ${httpServerScript()}`,
          pod: { securityContext: { runAsUser: 472, runAsNonRoot: true } },
        }),
      ],
      waitForRestarts('dashboards'),
    ],
    finds: ['app-error', 'Deployment/dashboards', '/plugins', 'Permission denied'],
  },
  {
    name: 'init-download-answers-404',
    steps: [
      [httpServer('assets'), service('assets')],
      waitForReady('assets'),
      [
        workload('maps', {
          pod: {
            initContainers: [
              container('fetch-tiles', 'echo fetching tiles; wget -O /tmp/t.tgz http://assets/tiles-v9.tgz'),
            ],
          },
        }),
      ],
      waitForRestarts('maps'),
    ],
    finds: ['app-error', 'Deployment/maps', 'fetch-tiles', '404'],
  },
  {
    name: 'one-off-pod-failed',
    steps: [
      [
        barePod('reindex', {
          script: `${printScript('reindexing products', 'index products_v3 does not exist')}; exit 4`,
          pod: { restartPolicy: 'Never' },
        }),
      ],
      waitForPhase('reindex', 'Failed'),
    ],
    finds: ['app-error', 'Pod/reindex', 'products_v3'],
  },
  crashFault(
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
  {
    name: 'setting-out-of-range-after-a-while',
    steps: [
      [
        workload('thumbnailer', {
          script:
            `${printScript('INFO  warming up', 'ERROR thumbnail 8812 skipped: corrupt header', 'INFO  ready')}; sleep 4; ` +
            'echo "WORKER_THREADS=$WORKER_THREADS is out of range (1-64)" >&2; echo "INFO  goodbye"; exit 2',
          container: env({ WORKER_THREADS: '640' }),
        }),
      ],
      waitForRestarts('thumbnailer'),
    ],
    finds: ['app-error', 'Deployment/thumbnailer', 'WORKER_THREADS'],
  },
  firstCrashFault(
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
  firstCrashFault(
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
          withVolume(
            { configMap: { name: 'labels-env' } },
            {
              script: `trap 'echo "cleaning up"; echo "startup failed"' EXIT; set -eu; echo "WARN no error handler set"; . /data/app.env; echo "queue $PRINTER_QUEUE"; exec sleep 86400`,
            },
          ),
        ),
      ],
      waitForRestarts('labels', 1),
    ],
    finds: ['app-error', 'Deployment/labels', 'PRINTER_QUEUE'],
  },
  {
    name: 'worker-dies-while-heartbeats-go-on',
    steps: [
      [
        workload('thumbs', {
          kind: 'DaemonSet',
          script: `${printScript('level=info msg="worker started"', 'level=error msg="cannot load watermark" path=/opt/brand/mark.png')}; for i in $(seq 1 60); do echo "level=info msg=draining slot=$i errors=0"; done; ${crashScript('level=error msg="worker exited unexpectedly" code=1')}`,
        }),
      ],
      waitForRestarts('thumbs', 1),
    ],
    finds: ['app-error', 'DaemonSet/thumbs', '/opt/brand/mark.png'],
  },
  {
    name: 'init-schema-version-differs',
    steps: [
      [
        httpServer('accounts', {
          kind: 'StatefulSet',
          pod: {
            initContainers: [
              container(
                'schema',
                crashScript(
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
      waitForRestarts('accounts', 1),
    ],
    finds: ['app-error', 'StatefulSet/accounts', '41', '43'],
  },
  {
    name: 'bad-value-arrives-in-a-rollout',
    steps: [
      [
        httpServer('pool', {
          script: `echo "pool size $POOL_SIZE"; [ "$POOL_SIZE" -gt 0 ] || exit 1; ${httpServerScript()}`,
          container: { ...env({ POOL_SIZE: '10' }), readinessProbe: httpProbe() },
        }),
      ],
      waitForReady('pool'),
      kubectl('set', 'env', 'deployment/pool', 'POOL_SIZE=ten'),
      waitForRestarts('pool', 1),
    ],
    finds: ['app-error', 'Deployment/pool', 'POOL_SIZE', 'ten'],
  },
];
