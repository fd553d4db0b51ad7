// With Prometheus, a fix is verified by its alert's expression, whatever notices come.
import { MINUTE_MS } from '@dod/runtime';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { type OnCallSystem, startOnCallSystem } from '../harness/index.ts';
import { HISTORY_SECONDS, startPrometheus } from '../lab/prometheus.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

const end = new Date();
/** The incidents begin at this second of the history, and Prometheus' present is its end. */
const BEGIN = HISTORY_SECONDS - 600;
const begin = new Date(end.getTime() - 10 * MINUTE_MS);
const untilFix = (seconds: number) => (seconds < BEGIN + 300 ? 1 : 0);
const [OLD_POD, NEW_POD] = ['moved-5d8f9c7b6-x2x7k', 'moved-7c6b5d4f9-qq4wz'];
let prometheus: Awaited<ReturnType<typeof startPrometheus>>;
let cluster: Kubernetes;
let system: OnCallSystem;

beforeAll(async () => {
  const history = {
    'failing{namespace="cured"}': untilFix,
    'failing{namespace="same"}': () => 1,
    [`failing{namespace="moved",pod="${OLD_POD}"}`]: untilFix,
    [`failing{namespace="moved",pod="${NEW_POD}"}`]: (seconds: number) => 1 - untilFix(seconds),
  };
  [prometheus, cluster] = await Promise.all([startPrometheus(history, end), startKubernetes()]);
  const config = { prometheus: { url: prometheus.url }, verification: { stable_for: '0s' } };
  system = await startOnCallSystem({ config, kubeconfig: cluster.kubeconfig });
}, 90_000);
afterAll(async () => {
  await system?.stop();
  await Promise.all([prometheus?.stop(), cluster?.stop()]);
});

async function approveFix(namespace: string, more = {}) {
  cluster.badRollout({ namespace, name: namespace });
  const labels = { alertname: 'Failing', severity: 'warning', namespace, deployment: namespace, ...more };
  const generatorURL = `${prometheus.url}/graph?g0.expr=${encodeURIComponent('failing > 0')}`;
  const notice = { status: 'firing', labels, startsAt: begin, generatorURL };
  await system.send([notice]);
  const { id } = (await system.incidents()).at(-1)!;
  const { plan } = await system.waitForIncident({ plan: { status: 'proposed' } }, id);
  await system.actOnIncident('approve', { planId: plan.id }, undefined, id);
  return { id, notice };
}

it('judges each fix by what Prometheus shows', async () => {
  system.clock.set(begin);
  const cured = await approveFix('cured');
  const run = { reason: expect.stringContaining('Prometheus shows that Failing has cleared') };
  await system.waitForIncident({ resolution: 'verified', firingCount: 1, plan: { run } }, cured.id);

  const same = await approveFix('same');
  const moved = await approveFix('moved', { pod: OLD_POD });
  // This server has never had the alert's series, so its empty answer proves nothing.
  const elsewhere = await approveFix('elsewhere');
  for (const { id } of [same, moved, elsewhere]) await system.waitForIncident({ clearBy: expect.any(String) }, id);
  await system.send([{ ...moved.notice, status: 'resolved', endsAt: system.clock.now() }]);

  await system.jumpClock(8.2 * MINUTE_MS);
  const reason = expect.stringContaining('still true in Prometheus');
  for (const { id } of [same, moved])
    await system.waitForIncident({ history: expect.arrayContaining([expect.objectContaining({ reason })]) }, id);
  await system.clearAlertsAfterFix(elsewhere.id);
  expect((await system.getIncident(moved.id)).resolution).not.toBe('verified');
}, 90_000);
