// ConfigMaps, Secrets and keys that are not there.

import { envFromKey, envFromSecret, withSidecars } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  configMap,
  container,
  cronJob,
  HEALTHY_SCRIPT,
  httpServer,
  ingress,
  job,
  pollingClient,
  secret,
  service,
  withVolume,
  workload,
} from '../manifests.ts';
import { kubectl, waitForEvent, waitForLog, waitForReady, waitForRestarts, waitForWaitingReason } from '../steps.ts';

export const configuration: Fault[] = [
  {
    name: 'config-key-absent',
    steps: [
      [
        configMap('tuning', { pool_size: '8' }),
        workload('pricing', { container: envFromKey('configMapKeyRef', 'SETTING', 'tuning', 'POOL_SIZE') }),
      ],
      waitForWaitingReason('pricing', /ConfigError/),
    ],
    finds: ['config-missing', 'Deployment/pricing', 'tuning', 'POOL_SIZE'],
  },
  {
    name: 'config-volume-absent-beside-an-optional-one',
    steps: [
      [
        workload(
          'proxy',
          withVolume(
            { configMap: { name: 'proxy-rules' } },
            { kind: 'StatefulSet', container: { envFrom: [{ configMapRef: { name: 'overrides', optional: true } }] } },
          ),
        ),
      ],
      waitForEvent(/^FailedMount.*proxy-rules/, 3),
    ],
    finds: ['config-missing', 'StatefulSet/proxy', 'proxy-rules'],
  },
  {
    name: 'secret-key-absent-for-init-container',
    steps: [
      [
        secret('db-login', { user: 'app' }),
        workload('users', {
          pod: { initContainers: [container('migrate', 'true', envFromSecret('SETTING', 'db-login', 'dsn'))] },
        }),
      ],
      waitForWaitingReason('users', /ConfigError/),
    ],
    finds: ['secret-missing', 'Deployment/users', 'db-login', 'dsn'],
  },
  {
    name: 'secret-absent-in-projected-volume',
    steps: [
      [job('sign', withVolume({ projected: { sources: [{ secret: { name: 'signing-cert' } }] } }))],
      waitForEvent(/^FailedMount.*signing-cert/, 3),
    ],
    finds: ['secret-missing', 'Job/sign', 'signing-cert'],
  },
  {
    name: 'second-env-source-absent-for-cron-job',
    steps: [
      [
        configMap('base', { TZ: 'UTC' }),
        cronJob('payroll', {
          container: {
            envFrom: [
              { configMapRef: { name: 'base' } },
              { secretRef: { name: 'extras', optional: true } },
              { configMapRef: { name: 'payroll-env' } },
            ],
          },
        }),
      ],
      kubectl('create', 'job', 'payroll-1', '--from=cronjob/payroll'),
      waitForWaitingReason('payroll', /ConfigError/),
    ],
    finds: ['config-missing', 'CronJob/payroll', 'payroll-env'],
  },
  {
    name: 'projected-item-names-an-absent-key',
    steps: [
      [
        configMap('trust', { 'roots.pem': 'x' }),
        secret('edge-tls', { 'cert.pem': 'x' }),
        workload(
          'edge',
          withVolume({
            projected: {
              sources: [
                { configMap: { name: 'trust' } },
                { secret: { name: 'edge-tls', items: [{ key: 'tls.crt', path: 'tls.crt' }] } },
              ],
            },
          }),
        ),
      ],
      waitForEvent(/^FailedMount/, 3),
    ],
    finds: ['secret-missing', 'Deployment/edge', 'edge-tls', 'tls.crt'],
  },
  {
    name: 'sub-path-names-an-absent-key',
    steps: [
      [
        configMap('relay-conf', { 'relay.yml': 'port: 8080' }),
        workload(
          'relay',
          withVolume(
            { configMap: { name: 'relay-conf' } },
            {
              script: 'cat /etc/relay.yaml && exec sleep 86400',
              container: { volumeMounts: [{ name: 'data', mountPath: '/etc/relay.yaml', subPath: 'relay.yaml' }] },
            },
          ),
        ),
      ],
      waitForRestarts('relay'),
    ],
    finds: ['config-missing', 'Deployment/relay', 'relay-conf', 'relay.yaml'],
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
      waitForWaitingReason('billing', /ConfigError/),
    ],
    finds: ['secret-missing', 'Deployment/billing', 'stripe', 'API_KEY'],
  },
  {
    name: 'secret-volume-absent-seen-early',
    steps: [
      [
        workload('signer', {
          container: { volumeMounts: [{ name: 'tls', mountPath: '/tls' }] },
          pod: { volumes: [{ name: 'tls', secret: { secretName: 'signer-tls' } }] },
        }),
      ],
      waitForEvent(/^FailedMount/),
    ],
    finds: ['secret-missing', 'Deployment/signer', 'signer-tls'],
  },
  {
    name: 'daemon-reads-an-absent-secret-key',
    steps: [
      [
        secret('shipper', { api_key: 'x' }),
        workload('shipper', { kind: 'DaemonSet', container: envFromSecret('TOKEN', 'shipper', 'token') }),
      ],
      waitForWaitingReason('shipper', /CreateContainerConfigError/),
    ],
    finds: ['secret-missing', 'DaemonSet/shipper', 'token'],
  },
  {
    name: 'env-source-has-a-stale-hash-suffix',
    steps: [
      [
        configMap('web-env-7h2k9f', { MODE: 'live' }),
        httpServer('web', { container: { envFrom: [{ configMapRef: { name: 'web-env-7h2k9f' } }] } }),
        service('web'),
      ],
      waitForReady('web'),
      [httpServer('web', { container: { envFrom: [{ configMapRef: { name: 'web-env-b58d4m' } }] } })],
      waitForWaitingReason('web', /CreateContainerConfigError/),
    ],
    finds: ['config-missing', 'Deployment/web', 'web-env-b58d4m'],
  },
  {
    name: 'exporter-reads-a-key-that-was-renamed',
    steps: [
      [
        secret('mysql-auth', { 'mysql-password': 'not-a-real-one' }),
        workload('mysql', {
          kind: 'StatefulSet',
          pod: withSidecars(
            container('metrics', HEALTHY_SCRIPT, envFromSecret('EXPORTER_PASSWORD', 'mysql-auth', 'metrics-password')),
          ),
        }),
        service('mysql'),
        pollingClient('blog', 'DB_URL', 'http://mysql/'),
      ],
      waitForWaitingReason('mysql', /CreateContainerConfigError/),
      waitForLog('blog', /ERROR/),
    ],
    finds: ['secret-missing', 'StatefulSet/mysql', 'metrics-password', 'mysql-auth'],
  },
  {
    name: 'certificate-secret-never-issued',
    steps: [
      [
        configMap('hook-config', { level: 'info' }),
        httpServer('webhook', {
          container: {
            envFrom: [{ configMapRef: { name: 'hook-config' } }],
            volumeMounts: [{ name: 'tls', mountPath: '/tls' }],
          },
          pod: { volumes: [{ name: 'tls', secret: { secretName: 'webhook-serving-cert' } }] },
        }),
        service('webhook', { port: 443 }),
        ingress('webhook', 'webhook', 443),
      ],
      waitForEvent(/^FailedMount/, 4),
    ],
    finds: ['secret-missing', 'Deployment/webhook', 'webhook-serving-cert'],
  },
  {
    name: 'job-takes-its-environment-from-an-absent-secret',
    steps: [
      [
        configMap('sync-env', { BUCKET: 'exports' }),
        job('sync', {
          container: {
            envFrom: [{ configMapRef: { name: 'sync-env' } }, { secretRef: { name: 'sync-store' }, prefix: 'S3_' }],
          },
        }),
      ],
      waitForWaitingReason('sync', /CreateContainerConfigError/),
    ],
    finds: ['secret-missing', 'Job/sync', 'sync-store'],
  },
  {
    name: 'config-deleted-before-a-restart',
    steps: [
      [
        configMap('rules', { 'rules.yml': 'groups: []' }),
        httpServer('ruler', withVolume({ configMap: { name: 'rules' } }, { kind: 'StatefulSet' })),
        service('ruler'),
      ],
      waitForReady('ruler'),
      [pollingClient('pager', 'RULER_URL', 'http://ruler/')],
      kubectl('delete', 'configmap', 'rules'),
      kubectl('delete', 'pod', 'ruler-0'),
      waitForEvent(/^FailedMount/, 4),
      waitForLog('pager', /ERROR/),
    ],
    finds: ['config-missing', 'StatefulSet/ruler', 'rules'],
  },
];
