// Faults that show in a service further up a chain of calls.
import type { Fault } from '../fault.ts';
import {
  container,
  crashScript,
  env,
  failFastClient,
  httpProbe,
  httpServer,
  limits,
  MEMORY_HOG_SCRIPT,
  pollingClient,
  service,
  withVolumeClaim,
  workload,
} from '../manifests.ts';
import {
  waitForEvent,
  waitForFailedScheduling,
  waitForLog,
  waitForReady,
  waitForRestarts,
  waitForWaitingReason,
  waitSeconds,
} from '../steps.ts';

export const chains: Fault[] = [
  {
    name: 'chain-from-crashing-client-to-absent-image',
    steps: [
      [
        httpServer('tokens', { container: { image: 'registry.lab/tokens:5' } }),
        service('tokens'),
        failFastClient('login', 'TOKENS_URL', 'http://tokens/'),
      ],
      waitForWaitingReason('tokens', /ImagePullBackOff/),
      waitForRestarts('login'),
    ],
    finds: ['image-not-found', 'Deployment/tokens', 'registry.lab/tokens:5'],
  },
  {
    name: 'chain-of-three-to-absent-claim',
    steps: [
      [
        httpServer('blobs', withVolumeClaim('blob-disk', { kind: 'StatefulSet' })),
        service('blobs'),
        failFastClient('files', 'BLOBS_URL', 'http://blobs/'),
        service('files'),
        pollingClient('desk', 'FILES_URL', 'http://files/'),
      ],
      waitForRestarts('files'),
      waitForLog('desk', /ERROR/),
    ],
    finds: ['pvc-missing', 'StatefulSet/blobs', 'blob-disk'],
  },
  {
    name: 'chain-from-waiting-init-container-to-absent-secret',
    steps: [
      [
        httpServer('config', { container: { envFrom: [{ secretRef: { name: 'git-login' } }] } }),
        service('config'),
        workload('trips', {
          pod: {
            initContainers: [
              container('wait', 'until wget -q -O /dev/null http://config/; do echo waiting for config; sleep 3; done'),
            ],
          },
        }),
      ],
      waitForWaitingReason('config', /ConfigError/),
      waitSeconds(40),
    ],
    finds: ['secret-missing', 'Deployment/config', 'git-login'],
  },
  {
    name: 'chain-through-readiness-to-zero-replicas',
    steps: [
      [
        httpServer('kv', { kind: 'StatefulSet', replicas: 0 }),
        service('kv'),
        httpServer('profile', {
          container: {
            ...env({ KV_HOST: 'kv' }),
            readinessProbe: {
              exec: { command: ['sh', '-c', 'wget -q -O /dev/null http://$KV_HOST/'] },
              periodSeconds: 2,
              timeoutSeconds: 3,
            },
          },
        }),
        service('profile'),
        pollingClient('web', 'PROFILE_URL', 'http://profile/'),
      ],
      waitForEvent(/^Unhealthy/, 10),
      waitForLog('web', /ERROR/, 8),
    ],
    finds: ['scaled-to-zero', 'StatefulSet/kv', /\b0\b|zero/],
  },
  {
    name: 'chain-by-full-name-to-memory',
    steps: [
      [
        httpServer('ranks', {
          script: MEMORY_HOG_SCRIPT,
          container: { ...limits({ memory: '16Mi' }), readinessProbe: httpProbe() },
        }),
        service('ranks'),
        httpServer('board', {
          script:
            'wget -q -O /dev/null http://ranks.$NS.svc.cluster.local/ 2>/dev/null; echo "{\\"level\\":\\"fatal\\",\\"msg\\":\\"依赖服务不可用\\",\\"target\\":\\"ranks.$NS.svc.cluster.local:80\\"}"; exit 1',
          container: { env: [{ name: 'NS', valueFrom: { fieldRef: { fieldPath: 'metadata.namespace' } } }] },
        }),
      ],
      waitForRestarts('ranks'),
      waitForRestarts('board'),
    ],
    finds: ['oom-killed', 'Deployment/ranks', '16Mi'],
  },
  {
    name: 'chain-of-three-to-a-missing-setting',
    steps: [
      [
        workload('tax', { script: crashScript('tax service 1.2', 'VAT_TABLE must be set', 'exiting') }),
        failFastClient('totals', 'TAX_URL', 'http://tax/'),
        pollingClient('till', 'TOTALS_URL', 'http://totals/'),
        ...['tax', 'totals', 'till'].map((name) => service(name)),
      ],
      waitForRestarts('tax', 1),
      waitForRestarts('totals', 1),
      waitForLog('till', /failed/, 2),
    ],
    finds: ['app-error', 'Deployment/tax', 'VAT_TABLE'],
  },
  {
    name: 'silent-waiter-behind-an-unscheduled-store',
    steps: [
      [
        httpServer('store', { kind: 'StatefulSet', pod: { nodeSelector: { disktype: 'nvme' } } }),
        service('store'),
        httpServer('api', {
          pod: {
            initContainers: [
              container(
                'wait',
                'until timeout 2 nc store 80 </dev/null 2>/dev/null; do echo waiting for store; sleep 2; done',
              ),
            ],
          },
        }),
        service('api'),
        pollingClient('site', 'API_URL', 'http://api/'),
      ],
      waitForLog('site', /failed/, 3),
      ...waitForFailedScheduling,
    ],
    finds: ['node-selector', 'StatefulSet/store', 'disktype', 'nvme'],
  },
  {
    name: 'middle-of-a-chain-has-a-wrong-target-port',
    steps: [
      [httpServer('prices'), service('prices'), service('basket', { targetPort: 3000 })],
      waitForReady('prices'),
      [pollingClient('basket', 'PRICES_URL', 'http://prices/'), pollingClient('shop', 'BASKET_URL', 'http://basket/')],
      waitForReady('basket'),
      waitForLog('shop', /failed/, 3),
    ],
    finds: ['service-port', 'Service/basket', '3000', '8080'],
  },
];
