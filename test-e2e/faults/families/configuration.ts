// ConfigMaps, Secrets and keys that are not there.
import type { Fault } from '../fault.ts';
import {
  caller,
  configMap,
  container,
  cronJob,
  HEALTHY,
  ingress,
  job,
  mounting,
  secret,
  server,
  service,
  workload,
} from '../manifests.ts';
import { beside, fromKey, fromSecret } from '../shapes.ts';
import { event, kubectl, logged, ready, restarted, waiting } from '../steps.ts';

export const configuration: Fault[] = [
  {
    name: 'config-key-absent',
    steps: [
      [
        configMap('tuning', { pool_size: '8' }),
        workload('pricing', { container: fromKey('configMapKeyRef', 'SETTING', 'tuning', 'POOL_SIZE') }),
      ],
      waiting('pricing', /ConfigError/),
    ],
    finds: ['config-missing', 'Deployment/pricing', 'tuning', 'POOL_SIZE'],
  },
  {
    name: 'config-volume-absent-beside-an-optional-one',
    steps: [
      [
        workload(
          'proxy',
          mounting(
            { configMap: { name: 'proxy-rules' } },
            { kind: 'StatefulSet', container: { envFrom: [{ configMapRef: { name: 'overrides', optional: true } }] } },
          ),
        ),
      ],
      event(/^FailedMount.*proxy-rules/, 3),
    ],
    finds: ['config-missing', 'StatefulSet/proxy', 'proxy-rules'],
  },
  {
    name: 'secret-key-absent-for-init-container',
    steps: [
      [
        secret('db-login', { user: 'app' }),
        workload('users', {
          pod: { initContainers: [container('migrate', 'true', fromSecret('SETTING', 'db-login', 'dsn'))] },
        }),
      ],
      waiting('users', /ConfigError/),
    ],
    finds: ['secret-missing', 'Deployment/users', 'db-login', 'dsn'],
  },
  {
    name: 'secret-absent-in-projected-volume',
    steps: [
      [job('sign', mounting({ projected: { sources: [{ secret: { name: 'signing-cert' } }] } }))],
      event(/^FailedMount.*signing-cert/, 3),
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
      waiting('payroll', /ConfigError/),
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
          mounting({
            projected: {
              sources: [
                { configMap: { name: 'trust' } },
                { secret: { name: 'edge-tls', items: [{ key: 'tls.crt', path: 'tls.crt' }] } },
              ],
            },
          }),
        ),
      ],
      event(/^FailedMount/, 3),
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
          mounting(
            { configMap: { name: 'relay-conf' } },
            {
              script: 'cat /etc/relay.yaml && exec sleep 86400',
              container: { volumeMounts: [{ name: 'data', mountPath: '/etc/relay.yaml', subPath: 'relay.yaml' }] },
            },
          ),
        ),
      ],
      restarted('relay'),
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
      waiting('billing', /ConfigError/),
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
      event(/^FailedMount/),
    ],
    finds: ['secret-missing', 'Deployment/signer', 'signer-tls'],
  },
  {
    name: 'daemon-reads-an-absent-secret-key',
    steps: [
      [
        secret('shipper', { api_key: 'x' }),
        workload('shipper', { kind: 'DaemonSet', container: fromSecret('TOKEN', 'shipper', 'token') }),
      ],
      waiting('shipper', /CreateContainerConfigError/),
    ],
    finds: ['secret-missing', 'DaemonSet/shipper', 'token'],
  },
  {
    name: 'env-source-has-a-stale-hash-suffix',
    steps: [
      [
        configMap('web-env-7h2k9f', { MODE: 'live' }),
        server('web', { container: { envFrom: [{ configMapRef: { name: 'web-env-7h2k9f' } }] } }),
        service('web'),
      ],
      ready('web'),
      [server('web', { container: { envFrom: [{ configMapRef: { name: 'web-env-b58d4m' } }] } })],
      waiting('web', /CreateContainerConfigError/),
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
          pod: beside(container('metrics', HEALTHY, fromSecret('EXPORTER_PASSWORD', 'mysql-auth', 'metrics-password'))),
        }),
        service('mysql'),
        caller('blog', 'DB_URL', 'http://mysql/'),
      ],
      waiting('mysql', /CreateContainerConfigError/),
      logged('blog', /ERROR/),
    ],
    finds: ['secret-missing', 'StatefulSet/mysql', 'metrics-password', 'mysql-auth'],
  },
  {
    name: 'certificate-secret-never-issued',
    steps: [
      [
        configMap('hook-config', { level: 'info' }),
        server('webhook', {
          container: {
            envFrom: [{ configMapRef: { name: 'hook-config' } }],
            volumeMounts: [{ name: 'tls', mountPath: '/tls' }],
          },
          pod: { volumes: [{ name: 'tls', secret: { secretName: 'webhook-serving-cert' } }] },
        }),
        service('webhook', { port: 443 }),
        ingress('webhook', 'webhook', 443),
      ],
      event(/^FailedMount/, 4),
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
      waiting('sync', /CreateContainerConfigError/),
    ],
    finds: ['secret-missing', 'Job/sync', 'sync-store'],
  },
  {
    name: 'config-deleted-before-a-restart',
    steps: [
      [
        configMap('rules', { 'rules.yml': 'groups: []' }),
        server('ruler', mounting({ configMap: { name: 'rules' } }, { kind: 'StatefulSet' })),
        service('ruler'),
      ],
      ready('ruler'),
      [caller('pager', 'RULER_URL', 'http://ruler/')],
      kubectl('delete', 'configmap', 'rules'),
      kubectl('delete', 'pod', 'ruler-0'),
      event(/^FailedMount/, 4),
      logged('pager', /ERROR/),
    ],
    finds: ['config-missing', 'StatefulSet/ruler', 'rules'],
  },
];
