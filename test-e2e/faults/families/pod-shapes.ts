// Common causes, in pods of several containers and in workloads of every kind.
import type { Fault } from '../fault.ts';
import {
  barePod,
  configMap,
  container,
  cronJob,
  dies,
  HEALTHY,
  HOG,
  httpProbe,
  job,
  limits,
  mounting,
  print,
  requests,
  secret,
  server,
  serves,
  workload,
} from '../manifests.ts';
import { event, kubectl, lasts, restarted, unscheduled, waiting } from '../steps.ts';

const beside = (...others: object[]) => ({ containers: [container('app', serves()), ...others] });

export const podShapes: Fault[] = [
  {
    name: 'init-container-out-of-memory',
    steps: [
      [
        workload('lexicon', {
          kind: 'StatefulSet',
          container: limits({ memory: '256Mi' }),
          pod: { initContainers: [container('check', 'true'), container('unpack', HOG, limits({ memory: '14Mi' }))] },
        }),
      ],
      restarted('lexicon'),
    ],
    finds: ['oom-killed', 'StatefulSet/lexicon', 'unpack', '14Mi'],
  },
  {
    name: 'child-process-out-of-memory',
    steps: [
      [
        workload('pdf', {
          script: `echo starting worker; sh -c '${HOG}'; echo "worker exited with status $?"; exit 1`,
          container: limits({ memory: '22Mi' }),
        }),
      ],
      restarted('pdf'),
    ],
    finds: ['oom-killed', 'Deployment/pdf', '22Mi'],
  },
  {
    name: 'requests-of-two-containers-add-up',
    steps: [
      [
        workload('olap', {
          pod: {
            containers: [
              container('engine', HEALTHY, requests({ memory: '300Gi' })),
              container('cache', HEALTHY, requests({ memory: '100Gi' })),
            ],
          },
        }),
      ],
      ...unscheduled,
    ],
    finds: ['insufficient-memory', 'Deployment/olap', /400Gi|300Gi/],
  },
  {
    name: 'daemon-wants-too-much-scratch-space',
    steps: [
      [workload('mirror', { kind: 'DaemonSet', container: requests({ 'ephemeral-storage': '90Ti' }) })],
      ...unscheduled,
    ],
    finds: ['insufficient-resource', 'DaemonSet/mirror', 'ephemeral-storage', '90Ti'],
  },
  {
    name: 'affinity-to-an-absent-pod',
    steps: [
      [
        workload('warmer', {
          pod: {
            affinity: {
              podAffinity: {
                requiredDuringSchedulingIgnoredDuringExecution: [
                  { labelSelector: { matchLabels: { app: 'memcached' } }, topologyKey: 'kubernetes.io/hostname' },
                ],
              },
            },
          },
        }),
      ],
      ...unscheduled,
    ],
    finds: ['pod-affinity', 'Deployment/warmer', 'memcached'],
  },
  {
    name: 'host-network-replicas-share-a-port',
    steps: [
      [workload('turn', { replicas: 2, container: { ports: [{ containerPort: 3478 }] }, pod: { hostNetwork: true } })],
      ...unscheduled,
    ],
    finds: ['host-port-taken', 'Deployment/turn', '3478'],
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
    name: 'mounted-script-is-not-executable',
    steps: [
      [
        configMap('scripts', { 'run.sh': '#!/bin/sh\nsleep 86400\n' }),
        workload('tasks', mounting({ configMap: { name: 'scripts' } }, { container: { command: ['/data/run.sh'] } })),
      ],
      restarted('tasks'),
    ],
    finds: ['start-failed', 'Deployment/tasks', '/data/run.sh', /permission denied/i],
  },
  {
    name: 'init-image-may-never-be-pulled',
    steps: [
      [
        job('restore', {
          pod: {
            initContainers: [container('fetch', 'true', { image: 'registry.lab/fetch:4', imagePullPolicy: 'Never' })],
          },
        }),
      ],
      waiting('restore', /NeverPull/),
    ],
    finds: ['image-not-found', 'Job/restore', 'registry.lab/fetch:4', 'Never'],
  },
  {
    name: 'pull-secret-misspelt',
    steps: [
      [
        workload('risk', {
          container: { image: 'registry.lab/private/risk:2' },
          pod: { imagePullSecrets: [{ name: 'regcerd' }] },
        }),
      ],
      waiting('risk', /ImagePullBackOff/),
    ],
    finds: ['image-unauthorized', 'Deployment/risk', 'registry.lab/private/risk', 'regcerd'],
  },
  {
    name: 'root-file-system-is-read-only',
    steps: [
      [
        barePod('pidfile', {
          script: 'echo booting; echo $$ >/tmp/app.pid && exec sleep 86400',
          container: { securityContext: { readOnlyRootFilesystem: true } },
        }),
      ],
      restarted('pidfile'),
    ],
    finds: ['volume-permission', 'Pod/pidfile', '/tmp/app.pid', /read-?only/i],
  },
  {
    name: 'secret-file-readable-by-root-only',
    steps: [
      [
        secret('signing', { 'key.pem': 'x' }),
        workload(
          'stamp',
          mounting(
            { secret: { secretName: 'signing', defaultMode: 0o400 } },
            { script: 'cat /data/key.pem && exec sleep 86400', pod: { securityContext: { runAsUser: 1001 } } },
          ),
        ),
      ],
      restarted('stamp'),
    ],
    finds: ['volume-permission', 'Deployment/stamp', '/data', '1001'],
  },
  {
    name: 'sidecar-liveness-on-the-wrong-named-port',
    steps: [
      [
        workload('shelf', {
          pod: beside(
            container('metrics', serves(9102), {
              ports: [
                { name: 'metrics', containerPort: 9102 },
                { name: 'admin', containerPort: 9901 },
              ],
              livenessProbe: httpProbe({ port: 'admin' }),
            }),
          ),
        }),
      ],
      restarted('shelf'),
    ],
    finds: ['liveness-port', 'Deployment/shelf', 'metrics', /9901|admin/],
  },
  {
    name: 'sidecar-readiness-command-absent',
    steps: [
      [
        workload('ledger', {
          kind: 'StatefulSet',
          pod: beside(
            container('pooler', HEALTHY, {
              readinessProbe: { exec: { command: ['pg_isready', '-q'] }, periodSeconds: 2 },
            }),
          ),
        }),
      ],
      event(/^Unhealthy/, 8),
      lasts(20),
    ],
    finds: ['readiness-failing', 'StatefulSet/ledger', 'pooler', 'pg_isready'],
  },
  {
    name: 'native-sidecar-never-passes-start-up',
    steps: [
      [
        workload('quotes', {
          pod: {
            initContainers: [
              container('mesh', serves(15021), {
                restartPolicy: 'Always',
                startupProbe: httpProbe({ port: 15021, path: '/healthz/ready' }),
              }),
            ],
          },
        }),
      ],
      restarted('quotes'),
    ],
    finds: ['startup-probe-failing', 'Deployment/quotes', 'mesh', '/healthz/ready'],
  },
  {
    name: 'liveness-times-out',
    steps: [
      [
        server('audit', {
          container: { livenessProbe: { exec: { command: ['sleep', '4'] }, timeoutSeconds: 1, periodSeconds: 2 } },
        }),
      ],
      restarted('audit'),
    ],
    finds: ['liveness-timing', 'Deployment/audit', /timeout|timed out/i, /\b1 ?s|timeoutSeconds/],
  },
  {
    name: 'one-shot-sidecar-keeps-exiting',
    steps: [
      [workload('pages', { pod: beside(container('git-sync', print('synced to 4f2a91c'))) })],
      restarted('pages'),
    ],
    finds: ['exits-immediately', 'Deployment/pages', 'git-sync'],
  },
  {
    name: 'job-restarts-in-place',
    steps: [
      [
        job('backfill', {
          script: dies('reading batch 1', 'ERROR: column "tenant_id" does not exist'),
          pod: { restartPolicy: 'OnFailure' },
          spec: { backoffLimit: 6 },
        }),
      ],
      restarted('backfill'),
    ],
    finds: ['job-failed', 'Job/backfill', 'tenant_id'],
  },
];
