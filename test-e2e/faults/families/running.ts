// Workloads that start, and then do not stay up, roll out or scale.

import { withSidecars } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  barePod,
  configMap,
  container,
  disruptionBudget,
  httpServer,
  httpServerScript,
  limits,
  manifest,
  pollingClient,
  printScript,
  requests,
  service,
  withVolume,
  workload,
} from '../manifests.ts';
import {
  kubectl,
  waitForEvent,
  waitForLog,
  waitForPhase,
  waitForPod,
  waitForReady,
  waitForRestarts,
  waitForWaitingReason,
  waitSeconds,
} from '../steps.ts';

const autoscaler = (name: string, target: string) =>
  manifest('autoscaling/v2', 'HorizontalPodAutoscaler', name, {
    spec: { scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: target }, maxReplicas: 4 },
  });

export const running: Fault[] = [
  {
    name: 'server-goes-to-background',
    steps: [[workload('static', { script: 'httpd -p 8080 -h /tmp; echo started' })], waitForRestarts('static')],
    finds: ['exits-immediately', 'Deployment/static', /\b0\b/],
  },
  {
    name: 'two-containers-one-port',
    steps: [
      [
        workload('site', {
          pod: {
            containers: [
              container('app', httpServerScript()),
              container('exporter', 'sleep 2; exec httpd -f -p 8080 -h /tmp'),
            ],
          },
        }),
      ],
      waitForRestarts('site'),
    ],
    finds: ['port-conflict', 'Deployment/site', 'exporter', '8080'],
  },
  {
    name: 'backend-scaled-to-zero',
    steps: [
      [httpServer('rates'), service('rates'), pollingClient('quotes', 'RATES_URL', 'http://rates/')],
      waitForLog('quotes', /200$/, 1),
      kubectl('scale', 'deployment/rates', '--replicas=0'),
      waitForLog('quotes', /ERROR/, 6),
    ],
    finds: ['scaled-to-zero', 'Deployment/rates', /\b0\b|zero/],
  },
  {
    name: 'scratch-volume-over-its-limit',
    steps: [
      [
        barePod(
          'unpack',
          withVolume(
            { emptyDir: { sizeLimit: '1Mi' } },
            { script: 'dd if=/dev/zero of=/data/blob bs=1M count=5; exec sleep 86400' },
          ),
        ),
      ],
      waitForPhase('unpack', 'Failed'),
    ],
    finds: ['evicted', 'Pod/unpack', '1Mi'],
  },
  {
    name: 'readiness-gate-holds-rollout',
    steps: [
      [workload('front')],
      waitForReady('front'),
      [
        workload('front', {
          pod: { readinessGates: [{ conditionType: 'example.com/in-balancer' }] },
          spec: { progressDeadlineSeconds: 15 },
        }),
      ],
      waitForPod('front', ({ status }) =>
        status.conditions?.some(({ reason }: any) => reason === 'ReadinessGatesNotReady'),
      ),
      kubectl('wait', 'deployment/front', '--for=condition=Progressing=False', '--timeout=120s'),
    ],
    finds: ['rollout-stuck', 'Deployment/front', 'example.com/in-balancer'],
  },
  {
    name: 'autoscaler-has-no-metrics',
    steps: [
      [workload('chat', { container: requests({ cpu: '5m' }) }), autoscaler('chat', 'chat')],
      waitForReady('chat'),
      waitForEvent(/^FailedGetResourceMetric/, 3),
    ],
    finds: ['autoscaler-blocked', 'HorizontalPodAutoscaler/chat', /metric/],
  },
  {
    name: 'autoscaler-target-absent',
    steps: [
      [workload('video'), autoscaler('video', 'video-v1')],
      waitForReady('video'),
      waitForEvent(/^FailedGetScale/, 3),
    ],
    finds: ['autoscaler-blocked', 'HorizontalPodAutoscaler/video', 'video-v1'],
  },
  {
    name: 'budget-allows-no-disruption',
    steps: [
      [workload('locks', { replicas: 2 }), disruptionBudget('locks', { maxUnavailable: 0 })],
      waitForReady('locks'),
      waitSeconds(5),
    ],
    finds: ['disruption-blocked', 'PodDisruptionBudget/locks', 'maxUnavailable'],
  },
  {
    name: 'one-shot-sidecar-keeps-exiting',
    steps: [
      [workload('pages', { pod: withSidecars(container('git-sync', printScript('synced to 4f2a91c'))) })],
      waitForRestarts('pages'),
    ],
    finds: ['exits-immediately', 'Deployment/pages', 'git-sync'],
  },
  {
    name: 'variable-unset-and-exit-is-clean',
    steps: [
      [
        workload('notifier', {
          script: `[ -n "$SMTP_RELAY" ] || { echo "SMTP_RELAY is not set, nothing to do"; exit 0; }; ${httpServerScript()}`,
        }),
      ],
      waitForRestarts('notifier'),
    ],
    finds: ['exits-immediately', 'Deployment/notifier', 'SMTP_RELAY'],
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
      waitForWaitingReason('recommender', /PodInitializing/),
      waitSeconds(60),
    ],
    finds: ['rollout-stuck', 'Deployment/recommender', 'await-model', 'model.ready'],
  },
  {
    name: 'deployment-evicted-for-scratch-files',
    steps: [
      [
        workload(
          'transcoder',
          withVolume(
            { emptyDir: {} },
            {
              container: limits({ 'ephemeral-storage': '2Mi' }),
              script: 'dd if=/dev/zero of=/data/frames bs=1M count=6; exec sleep 86400',
            },
          ),
        ),
      ],
      waitForPhase('transcoder', 'Failed'),
      waitSeconds(5),
    ],
    finds: ['evicted', 'Deployment/transcoder', '2Mi'],
  },
  {
    name: 'one-process-binds-its-port-twice',
    steps: [
      [
        httpServer('relay', {
          script:
            'echo starting admin; httpd -p 8080 -h /tmp; echo starting api on :8080; exec httpd -f -p 8080 -h /tmp',
        }),
      ],
      waitForRestarts('relay'),
    ],
    finds: ['port-conflict', 'Deployment/relay', '8080'],
  },
  {
    name: 'stateful-store-left-at-zero-under-a-proxy',
    staged: 'log lines',
    steps: [
      [httpServer('media', { kind: 'StatefulSet' }), service('media')],
      waitForReady('media'),
      kubectl('scale', 'statefulset/media', '--replicas=0'),
      [
        configMap('proxy-conf', {
          'default.conf': 'server {\n  listen 8080;\n  location /media/ { proxy_pass http://media:80; }\n}\n',
        }),
        httpServer(
          'proxy',
          withVolume({ configMap: { name: 'proxy-conf' } }),
          `ip=$MEDIA_SERVICE_HOST; while true; do echo "2027/01/02 09:24:10 [error] 29#29: *41 connect() failed (111: Connection refused) while connecting to upstream, client: 203.0.113.1, server: , request: \\"GET /media/a.png HTTP/1.1\\", upstream: \\"http://$ip:80/media/a.png\\""; sleep 3; done`,
        ),
      ],
      waitForLog('proxy', /upstream/, 6),
    ],
    finds: ['scaled-to-zero', 'StatefulSet/media', /\b0\b|zero/],
  },
  {
    name: 'exporter-sidecar-takes-the-applications-port',
    steps: [
      [
        workload('gateway', {
          pod: withSidecars(
            container('stats', `sleep 3; echo "level=info msg=\\"Starting exporter\\""; ${httpServerScript()}`),
          ),
        }),
      ],
      waitForRestarts('gateway'),
    ],
    finds: ['port-conflict', 'Deployment/gateway', 'stats'],
  },
  {
    name: 'deployment-prints-its-help-and-ends',
    steps: [
      [
        workload('vault-agent', {
          script: printScript(
            'Usage: agent <command> [args]',
            '',
            'Commands:',
            '    run       Start the agent',
            '    version   Print the version',
          ),
        }),
      ],
      waitForRestarts('vault-agent'),
    ],
    finds: ['exits-immediately', 'Deployment/vault-agent', /\b0\b/],
  },
];
