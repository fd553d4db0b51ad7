// Pods that a LimitRange or a quota changes or refuses, though their own spec looks sound.
import type { Fault } from '../fault.ts';
import { container, HEALTHY, HOG, limits, object, quota, requests, workload } from '../manifests.ts';
import { event, restarted, unscheduled } from '../steps.ts';

const defaults = (amounts: object) =>
  object('v1', 'LimitRange', 'defaults', { spec: { limits: [{ type: 'Container', ...amounts }] } });
const refused = event(/^FailedCreate/, 3);

export const namespaceRules: Fault[] = [
  {
    name: 'default-limit-too-low',
    steps: [[defaults({ default: { memory: '18Mi' } })], [workload('resizer', { script: HOG })], restarted('resizer')],
    finds: ['oom-killed', 'Deployment/resizer', '18Mi'],
  },
  {
    name: 'default-request-too-large',
    steps: [[defaults({ defaultRequest: { cpu: '48' } })], [workload('mailer')], ...unscheduled],
    finds: ['insufficient-cpu', 'Deployment/mailer', '48'],
  },
  {
    name: 'default-limit-below-request',
    steps: [
      [defaults({ default: { memory: '64Mi' } })],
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
          pod: { containers: [container('app', HEALTHY, limits({ memory: '64Mi' })), container('statsd', HEALTHY)] },
        }),
      ],
      event(/must specify/, 3),
    ],
    finds: ['quota-memory', 'ResourceQuota/ram', 'limits.memory', 'statsd'],
  },
];
