// One copy of the executor is a real process, which is killed or frozen in mid-write. A second copy takes over.
import { MINUTE_MS } from '@dod/runtime';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { eventually, type System, startDod, startSystem } from '../harness/index.ts';
import { proposePlan } from '../harness/plans.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

const target = { kind: 'Deployment', namespace: 'shop', name: 'cart' };
let cluster: Kubernetes;
let system: System;
let first: Awaited<ReturnType<typeof startDod>>;

beforeEach(async () => {
  cluster = await startKubernetes();
  cluster.deploy(target);
  const { kubeconfig } = cluster;
  system = await startSystem({ config: { verification: { stable_for: '0s' } }, services: [], kubeconfig });
  const env = { DATABASE_URL: system.databaseUrl, NATS_URL: system.nats.url, KUBECONFIG: kubeconfig };
  first = await startDod(['serve', 'executor'], { env });
});
afterEach(async () => {
  await first.stop('SIGKILL');
  await system.stop();
  await cluster.stop();
});

it('goes on with a write in progress when the configuration changes', async () => {
  await first.stop();
  await system.startServices(['executor']);
  const plan = await proposePlan(system, [{ type: 'restart', target }]);
  const hang = cluster.hang(({ writes }) => writes, 'before');
  await plan.approve();
  await eventually(() => hang.held() === 1);
  await system.reconfigure();
  hang.release();
  await eventually(async () => expect(await plan.ended()).toMatchObject({ status: 'verified' }));
  expect((await plan.journal()).map(({ phase }) => phase)).toEqual(['intent', 'applied']);
});

/** Signals the first copy while its write is held at the API server, and lets the second finish the run. */
async function takeOver(signal: NodeJS.Signals, stage: 'before' | 'after') {
  const plan = await proposePlan(system, [{ type: 'restart', target }]);
  const hang = cluster.hang(({ writes }) => writes, stage);
  await plan.approve();
  await eventually(() => hang.held() === 1);
  first.child.kill(signal);
  hang.drop();
  system.clock.advance(MINUTE_MS);
  await system.startServices(['executor']);
  await eventually(async () => expect(await plan.ended()).toMatchObject({ status: 'verified' }));
  return { hang, phases: async () => (await plan.journal()).map(({ phase }) => phase) };
}

it.each([
  ['before', ['intent', 'intent', 'applied']],
  ['after', ['intent', 'applied']],
] as const)('writes once when a copy is killed just %s its write lands', async (stage, journalled) => {
  const { phases } = await takeOver('SIGKILL', stage);
  expect(cluster.writes).toHaveLength(1);
  expect(await phases()).toEqual(journalled);
});

it('lets a copy that wakes from a freeze write nothing, to the cluster or the journal', async () => {
  const { hang, phases } = await takeOver('SIGSTOP', 'before');
  hang.release();
  first.child.kill('SIGCONT');
  await eventually(() => first.output.stderr.includes('Another copy has taken the run over.'));
  expect(cluster.writes).toHaveLength(1);
  expect(await phases()).toEqual(['intent', 'intent', 'applied']);
});
