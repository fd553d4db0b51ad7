// Pods and objects that the API server refuses.

import { limitRange } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  container,
  env,
  HEALTHY_SCRIPT,
  httpServer,
  job,
  limits,
  manifest,
  pollingClient,
  quota,
  requests,
  service,
  volumeClaim,
  withVolume,
  workload,
} from '../manifests.ts';
import { kubectl, waitForEvent, waitForLog, waitForReady, waitSeconds } from '../steps.ts';

const refused = waitForEvent(/^FailedCreate/, 3);

export const admission: Fault[] = [
  {
    name: 'service-account-absent',
    steps: [[workload('billing', { pod: { serviceAccountName: 'billing-runner' } })], refused],
    finds: ['service-account-missing', 'Deployment/billing', 'billing-runner'],
  },
  {
    name: 'service-account-absent-for-job',
    steps: [
      [manifest('v1', 'ServiceAccount', 'backup'), job('dump', { pod: { serviceAccountName: 'backups' } })],
      refused,
    ],
    finds: ['service-account-missing', 'Job/dump', 'backups'],
  },
  {
    name: 'quota-cpu-on-scale-up',
    steps: [
      [
        quota('compute', { 'requests.cpu': '25m', pods: '20' }),
        workload('search', { replicas: 3, container: requests({ cpu: '10m' }) }),
      ],
      waitForEvent(/exceeded quota/, 3),
    ],
    finds: ['quota-cpu', 'ResourceQuota/compute', 'cpu', '25m'],
  },
  {
    name: 'quota-memory-beside-a-roomy-quota',
    steps: [
      [
        quota('objects', { pods: '50' }),
        quota('ram', { 'limits.memory': '256Mi' }),
        workload('ledger', { kind: 'StatefulSet', container: limits({ memory: '512Mi' }) }),
      ],
      waitForEvent(/exceeded quota/, 3),
    ],
    finds: ['quota-memory', 'ResourceQuota/ram', 'memory', '256Mi'],
  },
  {
    name: 'quota-pods-blocks-rollout',
    steps: [
      [quota('team', { pods: '1' }), workload('mailer')],
      waitForReady('mailer'),
      [workload('mailer', { container: env({ BATCH: '50' }) })],
      waitForEvent(/exceeded quota/, 3),
    ],
    finds: ['quota-pods', 'ResourceQuota/team', 'pods'],
  },
  {
    name: 'quota-services-leaves-a-name-unresolved',
    steps: [
      [
        quota('network', { services: '1' }),
        service('web'),
        httpServer('stock'),
        pollingClient('web', 'STOCK_URL', 'http://stock/'),
      ],
      waitForReady('stock'),
      waitForLog('web', /bad address/),
    ],
    finds: ['quota-services', 'ResourceQuota/network', 'services'],
  },
  {
    name: 'quota-storage-refuses-claim-template',
    steps: [
      [
        quota('disks', { 'requests.storage': '5Gi' }),
        workload('journal', {
          kind: 'StatefulSet',
          spec: { volumeClaimTemplates: [volumeClaim('data', 'journal-disks', '20Gi')] },
        }),
      ],
      waitForEvent(/exceeded quota/, 3),
    ],
    finds: ['quota-storage', 'ResourceQuota/disks', 'storage', '5Gi'],
  },
  {
    name: 'pod-security-refuses-privileged',
    steps: [
      kubectl('label', 'namespace', '{ns}', 'pod-security.kubernetes.io/enforce=baseline'),
      [workload('tracer', { kind: 'DaemonSet', container: { securityContext: { privileged: true } } })],
      refused,
    ],
    finds: ['admission-denied', 'DaemonSet/tracer', 'privileged'],
  },
  {
    name: 'limit-range-refuses-large-limit',
    steps: [
      [manifest('v1', 'LimitRange', 'sizes', { spec: { limits: [{ type: 'Container', max: { memory: '256Mi' } }] } })],
      [workload('render', { container: limits({ memory: '1Gi' }) })],
      refused,
    ],
    finds: ['admission-denied', 'Deployment/render', '256Mi'],
  },
  {
    name: 'priority-class-absent',
    steps: [[workload('pager', { pod: { priorityClassName: 'business-critical' } })], refused],
    finds: ['admission-denied', 'Deployment/pager', 'business-critical'],
  },
  {
    name: 'default-limit-below-request',
    steps: [
      [limitRange({ default: { memory: '64Mi' } })],
      [workload('tiles', { container: requests({ memory: '200Mi' }) })],
      refused,
    ],
    finds: ['admission-denied', 'Deployment/tiles', '200Mi', '64Mi'],
  },
  {
    name: 'quota-needs-a-limit-on-the-sidecar',
    steps: [
      [quota('ram', { 'limits.memory': '2Gi' })],
      [
        workload('forum', {
          pod: {
            containers: [
              container('app', HEALTHY_SCRIPT, limits({ memory: '64Mi' })),
              container('statsd', HEALTHY_SCRIPT),
            ],
          },
        }),
      ],
      waitForEvent(/must specify/, 3),
    ],
    finds: ['quota-memory', 'ResourceQuota/ram', 'limits.memory', 'statsd'],
  },
  {
    name: 'quota-refuses-a-job',
    steps: [
      [quota('team-compute', { 'requests.memory': '256Mi' })],
      [workload('api', { container: requests({ memory: '200Mi' }) })],
      waitForReady('api'),
      [job('export', { container: requests({ memory: '128Mi' }) })],
      waitForEvent(/exceeded quota/, 2),
    ],
    finds: ['quota-memory', 'ResourceQuota/team-compute', '256Mi', '128Mi'],
  },
  {
    name: 'request-below-the-minimum',
    steps: [
      [manifest('v1', 'LimitRange', 'floor', { spec: { limits: [{ type: 'Container', min: { cpu: '50m' } }] } })],
      [workload('heartbeat', { kind: 'StatefulSet', container: requests({ cpu: '5m' }) })],
      waitForEvent(/^FailedCreate/, 3),
    ],
    finds: ['admission-denied', 'StatefulSet/heartbeat', '50m', /\b5m/],
  },
  {
    name: 'daemon-account-absent-beside-a-near-name',
    steps: [
      [
        manifest('v1', 'ServiceAccount', 'fluentd'),
        workload('fluentd', { kind: 'DaemonSet', pod: { serviceAccountName: 'logging-fluentd' } }),
      ],
      waitForEvent(/^FailedCreate/, 3),
    ],
    finds: ['service-account-missing', 'DaemonSet/fluentd', 'logging-fluentd'],
  },
  {
    name: 'memory-quota-stops-the-third-member',
    steps: [
      [quota('team', { 'limits.memory': '300Mi', pods: '20' })],
      waitSeconds(3),
      [workload('nats', { kind: 'StatefulSet', replicas: 3, container: limits({ memory: '128Mi' }) })],
      waitForEvent(/exceeded quota/, 3),
    ],
    finds: ['quota-memory', 'ResourceQuota/team', '300Mi'],
  },
  {
    name: 'baseline-refuses-a-daemons-host-path',
    steps: [
      kubectl('label', 'namespace', '{ns}', 'pod-security.kubernetes.io/enforce=baseline'),
      [workload('tailer', withVolume({ hostPath: { path: '/var/log' } }, { kind: 'DaemonSet' })), httpServer('wiki')],
      waitForEvent(/violates PodSecurity/, 3),
    ],
    finds: ['admission-denied', 'DaemonSet/tailer', 'hostPath'],
  },
  {
    name: 'quota-wants-requests-of-an-init-container',
    steps: [
      [quota('compute', { 'requests.cpu': '1' })],
      waitSeconds(3),
      [
        httpServer('wallet', {
          kind: 'StatefulSet',
          container: requests({ cpu: '5m' }),
          pod: { initContainers: [container('chown', 'true')] },
        }),
      ],
      waitForEvent(/must specify/, 3),
    ],
    finds: ['quota-cpu', 'ResourceQuota/compute', 'chown'],
  },
];
