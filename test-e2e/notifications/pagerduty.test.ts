import { afterEach, expect, it } from '@jest/globals';
import { eventually } from '../harness/index.ts';
import { startNotifierSystem } from '../harness/notifier-system.ts';
import { startOnCallSystem } from '../harness/on-call-system.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';
import { startPagerduty } from '../stand-ins/pagerduty.ts';

const running: { stop(): Promise<unknown> }[] = [];
afterEach(async () => {
  for (const one of running.splice(0).reverse()) await one.stop();
});

async function keep<T extends (typeof running)[number]>(starting: Promise<T>) {
  const started = await starting;
  running.push(started);
  return started;
}

it('triggers with the diagnosis, takes an acknowledgement, rings again on escalation, and resolves', async () => {
  const [pagerduty, cluster] = [await keep(startPagerduty()), await keep(startKubernetes())];
  const config = { pagerduty: [{ ...pagerduty.config, ...pagerduty.restApi }] };
  const system = await keep(startOnCallSystem({ kubeconfig: cluster.kubeconfig, config }));
  const url = `${system.url}/webhook/pagerduty`;
  const waitForAlerts = (...statuses: string[]) =>
    eventually(() => expect(pagerduty.alerts.map(({ status }) => status)).toEqual(statuses));

  cluster.badRollout({ namespace: 'shop', name: 'cart' });
  const labels = { severity: 'critical', namespace: 'shop', deployment: 'cart' };
  await system.fire({ alertname: 'KubeDeploymentRolloutStuck', ...labels });
  const { diagnosis } = await system.waitForIncident({ diagnosis: expect.anything() });
  const { rootCause } = diagnosis.findings[0];
  await eventually(() => expect(pagerduty.alerts[0]?.triggers.at(-1).payload.summary).toContain(rootCause));
  const first = pagerduty.alerts[0]!;

  expect((await pagerduty.callback(url, 'incident.resolved', first, {}, 'wrong')).status).toBe(401);
  const ignored = [
    ['pagey.ping', {}],
    ['incident.resolved', { agent: null }],
    ['incident.resolved', { data: { resolve_reason: { type: 'merge_resolve_reason' } } }],
    ['incident.resolved', { data: { id: 'QOTHER', incident_key: first.key.replace(/\d$/, '') } }],
  ] as const;
  for (const [type, fields] of ignored) expect((await pagerduty.callback(url, type, first, fields)).status).toBe(200);
  await pagerduty.callback(url, 'incident.acknowledged', first, { data: { incident_key: null } });
  await system.waitForIncident({ ackedBy: 'ana@example.com' });
  await waitForAlerts('acknowledged');

  await system.actOnIncident('escalate');
  await waitForAlerts('resolved', 'triggered');
  // Both are about the alert that has been replaced.
  await pagerduty.callback(url, 'incident.acknowledged', first);
  await pagerduty.callback(url, 'incident.resolved', first);
  const agent = { id: 'PBO', type: 'user_reference', summary: 'bo@example.com' };
  await pagerduty.callback(url, 'incident.acknowledged', pagerduty.alerts[1]!, { agent });
  await system.waitForIncident({ ackedBy: 'bo example.com (PagerDuty)' });
  await pagerduty.callback(url, 'incident.resolved', pagerduty.alerts[1]!);
  await system.waitForIncident({ state: 'RESOLVED' });
  await waitForAlerts('resolved', 'resolved');
  expect(pagerduty.errors).toEqual([]);
});

it('as a fallback, gets only the stuck page, and resolves it even under a silence', async () => {
  const pagerduty = await keep(startPagerduty());
  const system = await keep(
    startNotifierSystem(({ phone }) => ({
      webhooks: [phone.webhook],
      pagerduty: [{ ...pagerduty.config, fallback: true }],
    })),
  );
  await system.open('warning');
  await system.open('critical');
  await system.waitUntilDelivered();
  expect(pagerduty.alerts).toEqual([]);

  system.phone.answerWith(() => 503);
  const id = await system.open('critical', 'shop', '长'.repeat(2000));
  await eventually(() => {
    system.clock.advance(500);
    expect(pagerduty.alerts).toMatchObject([{ status: 'triggered' }]);
  });
  await system.signal(id, { type: 'silenced', until: new Date(system.clock.now().getTime() + 3_600_000) });
  await eventually(() => expect(pagerduty.alerts).toMatchObject([{ status: 'acknowledged' }]));
  await system.signal(id, { type: 'resolved', actor: 'admin', reason: { en: 'Done.', 'zh-CN': '完成。' } });
  await eventually(() => expect(pagerduty.alerts).toMatchObject([{ status: 'resolved' }]));
  expect(pagerduty.errors).toEqual([]);
});
