import { expect, it } from '@jest/globals';
import { POD, renderKubectlDescribe } from '../testing/describe-fixtures.ts';
import { createKubectlToolbox } from '../testing/toolbox.ts';

const crashed = (reason, code) => `State:          Waiting
  Reason:       CrashLoopBackOff
Last State:     Terminated
  Reason:       ${reason}
  Exit Code:    ${code}
  Started:      Mon, 01 Mar 2027 09:57:10 +0000
  Finished:     Mon, 01 Mar 2027 09:58:02 +0000
Ready:          False
Restart Count:  9`;
const waiting = (reason) =>
  `State:          Waiting\n  Reason:       ${reason}\nReady:          False\nRestart Count:  0`;
const RUNNING =
  'State:          Running\n  Started:      Mon, 01 Mar 2027 09:12:09 +0000\nReady:          False\nRestart Count:  0';
const IMAGE = 'registry.example.com/shop/checkout:2.14.0';
const STARTS = [
  `Normal  Pulled  3m (x10 over 48m)  kubelet  Container image "${IMAGE}" already present on machine`,
  'Normal  Created  3m (x10 over 48m)  kubelet  Created container app',
  'Normal  Started  3m (x10 over 48m)  kubelet  Started container app',
];
const BACK_OFF = `Warning  BackOff  20s (x180 over 46m)  kubelet  Back-off restarting failed container app in pod ${POD}_shop(0b6c1f0e-52d7-4c1a-9d53-7e1f2a9c4b68)`;

const FAULTS = [
  {
    name: 'out of memory',
    status: crashed('OOMKilled', 137),
    events: [...STARTS, BACK_OFF],
    deciding: ['reason=OOMKilled', 'memory=256Mi'],
  },
  { name: 'a crash', status: crashed('Error', 78), events: [...STARTS, BACK_OFF], deciding: ['code=78', 'restarts=9'] },
  {
    name: 'a failing liveness probe',
    status: crashed('Error', 143),
    events: [
      ...STARTS,
      'Warning  Unhealthy  2m (x27 over 47m)  kubelet  Liveness probe failed: HTTP probe failed with statuscode: 404',
      'Normal  Killing  2m (x9 over 47m)  kubelet  Container app failed liveness probe, will be restarted',
      BACK_OFF,
    ],
    deciding: ['Liveness probe failed: HTTP probe failed with statuscode: 404', '/healthz'],
  },
  {
    name: 'a failing readiness probe',
    status: RUNNING,
    events: [
      ...STARTS,
      'Warning  Unhealthy  4s (x570 over 47m)  kubelet  Readiness probe failed: dial tcp 10.244.2.37:8080: connect: connection refused',
    ],
    deciding: ['Readiness probe failed: dial tcp 10.244.2.37:8080: connect: connection refused'],
  },
  {
    name: 'a missing image',
    phase: 'Pending',
    status: waiting('ImagePullBackOff'),
    events: [
      `Normal  Pulling  45m (x4 over 48m)  kubelet  Pulling image "${IMAGE}"`,
      `Warning  Failed  45m (x4 over 48m)  kubelet  Failed to pull image "${IMAGE}": rpc error: code = NotFound desc = manifest unknown`,
      'Warning  Failed  45m (x4 over 48m)  kubelet  Error: ErrImagePull',
      'Warning  Failed  44m (x6 over 48m)  kubelet  Error: ImagePullBackOff',
      `Normal  BackOff  3m (x190 over 48m)  kubelet  Back-off pulling image "${IMAGE}"`,
    ],
    deciding: [`"${IMAGE}": rpc error: code = NotFound desc = manifest unknown`],
  },
  {
    name: 'a missing key',
    phase: 'Pending',
    status: waiting('CreateContainerConfigError'),
    events: [
      "Warning  Failed  1m (x210 over 48m)  kubelet  Error: couldn't find key password in Secret shop/checkout-db",
    ],
    deciding: ["couldn't find key password in Secret shop/checkout-db"],
  },
  {
    name: 'a volume that does not mount',
    phase: 'Pending',
    status: waiting('ContainerCreating'),
    events: [
      'Warning  FailedMount  1m (x31 over 48m)  kubelet  MountVolume.SetUp failed for volume "settings" : configmap "checkout-files" not found',
    ],
    deciding: ['configmap "checkout-files" not found'],
  },
];

async function describe(fault) {
  const text = renderKubectlDescribe(fault);
  const toolbox = await createKubectlToolbox({ [`describe pod ${POD} -n shop`]: text });
  return { text, toolbox, observation: await toolbox.call('kubernetes_describe', { kind: 'po', name: POD }) };
}

it.each(FAULTS)('keeps the deciding line of $name, word for word', async (fault) => {
  const { observation } = await describe(fault);
  for (const words of fault.deciding) expect(observation.summary).toContain(words);
  for (const line of observation.summary.split('\n')) expect(observation.raw).toContain(line.trim());
  expect(JSON.stringify(observation)).not.toContain('planted');
});

it('cuts what kubectl prints by 95%', async () => {
  const all = await Promise.all(FAULTS.map(describe));
  const printed = all.reduce((sum, { text }) => sum + text.length, 0);
  const kept = all.reduce((sum, { observation }) => sum + observation.summary.length, 0);
  expect(kept / printed).toBeLessThan(0.05);
});

it('leaves the rest within reach of read_context_archive', async () => {
  const { observation, toolbox } = await describe(FAULTS[0]);
  expect(observation.summary).not.toContain('MaxRAMPercentage');
  expect(await toolbox.call('read_context_archive', { id: observation.id, search: 'java_tool' })).toMatchObject({
    id: observation.id,
    summary: expect.stringMatching(/^[^\n]*MaxRAMPercentage=75[^\n]*$/),
  });
});
