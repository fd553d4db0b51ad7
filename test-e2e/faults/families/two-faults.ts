// Namespaces with two unrelated faults at once.
import type { Fault } from '../fault.ts';
import {
  container,
  crashScript,
  env,
  httpServer,
  limits,
  MEMORY_HOG_SCRIPT,
  service,
  withVolumeClaim,
  workload,
} from '../manifests.ts';
import { waitForReady, waitForRestarts, waitForWaitingReason, waitSeconds } from '../steps.ts';

export const twoFaults: Fault[] = [
  {
    name: 'caller-has-a-fault-of-its-own',
    steps: [
      [
        httpServer('tax', { container: { image: 'registry.lab/tax:8' } }),
        service('tax'),
        workload('till', {
          container: env({ TAX_URL: 'http://tax/' }),
          script: crashScript(
            'INFO tax service is http://tax/',
            'panic: runtime error: index out of range [3] with length 3',
            '',
            'goroutine 1 [running]:',
            'main.loadTills()',
          ),
        }),
      ],
      waitForWaitingReason('tax', /ImagePullBackOff/),
      waitForRestarts('till'),
    ],
    finds: ['image-not-found', 'Deployment/tax', 'registry.lab/tax:8'],
    also: ['app-error', 'Deployment/till'],
  },
  {
    name: 'absent-claim-and-wrong-selector',
    steps: [
      [
        workload('archive', withVolumeClaim('tapes')),
        httpServer('help'),
        service('help', {}, { selector: { app: 'helpdesk' } }),
      ],
      waitForReady('help'),
      waitSeconds(15),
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
              container('app', MEMORY_HOG_SCRIPT, limits({ memory: '20Mi' })),
              container('logs', 'true', { image: 'registry.lab/shipper:6' }),
            ],
          },
        }),
      ],
      waitForRestarts('media'),
      waitForWaitingReason('media', /ImagePull/),
    ],
    finds: ['oom-killed', 'Deployment/media', '20Mi'],
    also: ['image-not-found', 'Deployment/media', 'registry.lab/shipper:6'],
  },
];
