// Objects that do not go away.
import type { Fault } from '../fault.ts';
import { barePod, httpServer, volumeClaim, workload } from '../manifests.ts';
import { kubectl, waitForReady, waitSeconds } from '../steps.ts';

const finalizers = { finalizers: ['example.com/snapshot'] };

export const terminating: Fault[] = [
  {
    name: 'pod-finalizer-never-removed',
    steps: [
      [barePod('session', { metadata: finalizers })],
      waitForReady('session'),
      kubectl('delete', 'pod/session', '--wait=false'),
      waitSeconds(70),
    ],
    finds: ['finalizer-stuck', 'Pod/session', 'example.com/snapshot'],
  },
  {
    name: 'finalizer-keeps-stateful-pod-from-returning',
    steps: [
      [workload('shard', { kind: 'StatefulSet' })],
      waitForReady('shard'),
      kubectl('patch', 'pod/shard-0', '-p', JSON.stringify({ metadata: finalizers })),
      kubectl('delete', 'pod/shard-0', '--wait=false'),
      waitSeconds(70),
    ],
    finds: ['finalizer-stuck', 'StatefulSet/shard', 'example.com/snapshot'],
  },
  {
    name: 'pre-stop-hook-never-ends',
    steps: [
      [
        workload('drain', {
          kind: 'StatefulSet',
          container: {
            lifecycle: { preStop: { exec: { command: ['sh', '-c', 'until [ -e /tmp/drained ]; do sleep 5; done'] } } },
          },
          pod: { terminationGracePeriodSeconds: 3600 },
        }),
      ],
      waitForReady('drain'),
      kubectl('delete', 'pod/drain-0', '--wait=false'),
      waitSeconds(70),
    ],
    finds: ['prestop-stuck', 'StatefulSet/drain', /preStop/i],
  },
  {
    name: 'claim-held-by-a-finalizer',
    steps: [
      [
        {
          ...volumeClaim('old-uploads', ''),
          metadata: { name: 'old-uploads', finalizers: ['backup.example.com/protect'] },
        },
        httpServer('uploads'),
      ],
      kubectl('delete', 'pvc/old-uploads', '--wait=false'),
      waitSeconds(65),
    ],
    finds: ['finalizer-stuck', 'PersistentVolumeClaim/old-uploads', 'backup.example.com/protect'],
  },
];
