// Namespaces with two unrelated faults at once.
import type { Fault } from '../fault.ts';
import { claiming, container, dies, env, HOG, limits, server, service, workload } from '../manifests.ts';
import { lasts, ready, restarted, waiting } from '../steps.ts';

export const twoFaults: Fault[] = [
  {
    name: 'caller-has-a-fault-of-its-own',
    steps: [
      [
        server('tax', { container: { image: 'registry.lab/tax:8' } }),
        service('tax'),
        workload('till', {
          container: env({ TAX_URL: 'http://tax/' }),
          script: dies(
            'INFO tax service is http://tax/',
            'panic: runtime error: index out of range [3] with length 3',
            '',
            'goroutine 1 [running]:',
            'main.loadTills()',
          ),
        }),
      ],
      waiting('tax', /ImagePullBackOff/),
      restarted('till'),
    ],
    finds: ['image-not-found', 'Deployment/tax', 'registry.lab/tax:8'],
    also: ['app-error', 'Deployment/till'],
  },
  {
    name: 'absent-claim-and-wrong-selector',
    steps: [
      [workload('archive', claiming('tapes')), server('help'), service('help', {}, { selector: { app: 'helpdesk' } })],
      ready('help'),
      lasts(15),
    ],
    finds: ['pvc-missing', 'Deployment/archive', 'tapes'],
    also: ['service-selector', 'Service/help', 'helpdesk'],
  },
  {
    name: 'two-containers-two-faults',
    steps: [
      [
        workload('media', {
          pod: {
            containers: [
              container('app', HOG, limits({ memory: '20Mi' })),
              container('logs', 'true', { image: 'registry.lab/shipper:6' }),
            ],
          },
        }),
      ],
      restarted('media'),
      waiting('media', /ImagePull/),
    ],
    finds: ['oom-killed', 'Deployment/media', '20Mi'],
    also: ['image-not-found', 'Deployment/media', 'registry.lab/shipper:6'],
  },
];
