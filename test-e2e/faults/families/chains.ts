// Faults that show in a service further up a chain of calls.
import type { Fault } from '../fault.ts';
import {
  caller,
  claiming,
  container,
  dependent,
  dies,
  env,
  HOG,
  httpProbe,
  limits,
  server,
  service,
  workload,
} from '../manifests.ts';
import { event, lasts, logged, ready, restarted, unscheduled, waiting } from '../steps.ts';

export const chains: Fault[] = [
  {
    name: 'chain-from-crashing-client-to-absent-image',
    steps: [
      [
        server('tokens', { container: { image: 'registry.lab/tokens:5' } }),
        service('tokens'),
        dependent('login', 'TOKENS_URL', 'http://tokens/'),
      ],
      waiting('tokens', /ImagePullBackOff/),
      restarted('login'),
    ],
    finds: ['image-not-found', 'Deployment/tokens', 'registry.lab/tokens:5'],
  },
  {
    name: 'chain-of-three-to-absent-claim',
    steps: [
      [
        server('blobs', claiming('blob-disk', { kind: 'StatefulSet' })),
        service('blobs'),
        dependent('files', 'BLOBS_URL', 'http://blobs/'),
        service('files'),
        caller('desk', 'FILES_URL', 'http://files/'),
      ],
      restarted('files'),
      logged('desk', /ERROR/),
    ],
    finds: ['pvc-missing', 'StatefulSet/blobs', 'blob-disk'],
  },
  {
    name: 'chain-from-waiting-init-container-to-absent-secret',
    steps: [
      [
        server('config', { container: { envFrom: [{ secretRef: { name: 'git-login' } }] } }),
        service('config'),
        workload('trips', {
          pod: {
            initContainers: [
              container('wait', 'until wget -q -O /dev/null http://config/; do echo waiting for config; sleep 3; done'),
            ],
          },
        }),
      ],
      waiting('config', /ConfigError/),
      lasts(40),
    ],
    finds: ['secret-missing', 'Deployment/config', 'git-login'],
  },
  {
    name: 'chain-through-readiness-to-zero-replicas',
    steps: [
      [
        server('kv', { kind: 'StatefulSet', replicas: 0 }),
        service('kv'),
        server('profile', {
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
        caller('web', 'PROFILE_URL', 'http://profile/'),
      ],
      event(/^Unhealthy/, 10),
      logged('web', /ERROR/, 8),
    ],
    finds: ['scaled-to-zero', 'StatefulSet/kv', /\b0\b|zero/],
  },
  {
    name: 'chain-by-full-name-to-memory',
    steps: [
      [
        server('ranks', { script: HOG, container: { ...limits({ memory: '16Mi' }), readinessProbe: httpProbe() } }),
        service('ranks'),
        server('board', {
          script:
            'wget -q -O /dev/null http://ranks.$NS.svc.cluster.local/ 2>/dev/null; echo "{\\"level\\":\\"fatal\\",\\"msg\\":\\"依赖服务不可用\\",\\"target\\":\\"ranks.$NS.svc.cluster.local:80\\"}"; exit 1',
          container: { env: [{ name: 'NS', valueFrom: { fieldRef: { fieldPath: 'metadata.namespace' } } }] },
        }),
      ],
      restarted('ranks'),
      restarted('board'),
    ],
    finds: ['oom-killed', 'Deployment/ranks', '16Mi'],
  },
  {
    name: 'chain-of-three-to-a-missing-setting',
    steps: [
      [
        workload('tax', { script: dies('tax service 1.2', 'VAT_TABLE must be set', 'exiting') }),
        dependent('totals', 'TAX_URL', 'http://tax/'),
        caller('till', 'TOTALS_URL', 'http://totals/'),
        ...['tax', 'totals', 'till'].map((name) => service(name)),
      ],
      restarted('tax', 1),
      restarted('totals', 1),
      logged('till', /failed/, 2),
    ],
    finds: ['app-error', 'Deployment/tax', 'VAT_TABLE'],
  },
  {
    name: 'silent-waiter-behind-an-unscheduled-store',
    steps: [
      [
        server('store', { kind: 'StatefulSet', pod: { nodeSelector: { disktype: 'nvme' } } }),
        service('store'),
        server('api', {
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
        caller('site', 'API_URL', 'http://api/'),
      ],
      logged('site', /failed/, 3),
      ...unscheduled,
    ],
    finds: ['node-selector', 'StatefulSet/store', 'disktype', 'nvme'],
  },
  {
    name: 'middle-of-a-chain-has-a-wrong-target-port',
    steps: [
      [server('prices'), service('prices'), service('basket', { targetPort: 3000 })],
      ready('prices'),
      [caller('basket', 'PRICES_URL', 'http://prices/'), caller('shop', 'BASKET_URL', 'http://basket/')],
      ready('basket'),
      logged('shop', /failed/, 3),
    ],
    finds: ['service-port', 'Service/basket', '3000', '8080'],
  },
];
