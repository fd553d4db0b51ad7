import type { AlertEvent } from '@dod/alerts';
import { alertReceivedTask, decisionRequestedTask, diagnosisRequestedTask, planApprovedTask } from '@dod/events';
import { isOpenState } from '@dod/lifecycle';
import { afterEach, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { eventually, type OnCallSystem, startOnCallSystem } from '../harness/index.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';

let system: OnCallSystem;
afterEach(() => system.stop());

/** For each of a few alerts about two hosts: how many times it fires, and whether the last time has resolved. */
const alertHistories = fc.array(
  fc.record({ host: fc.nat(1), occurrences: fc.integer({ min: 1, max: 2 }), over: fc.boolean(), repeats: fc.nat(2) }),
  {
    minLength: 1,
    maxLength: 4,
  },
);

function noticesOf(alerts: { host: number; occurrences: number; over: boolean; repeats: number }[], origin: number) {
  return alerts.flatMap(({ host, occurrences, over, repeats }, alert) =>
    Array.from({ length: occurrences }, (_, occurrence) => {
      const startsAt = origin + occurrence * 60_000;
      const common = { alert, host, startsAt };
      const firings = Array.from({ length: repeats + 1 }, (_, repeat) => ({
        ...common,
        status: 'firing',
        endsAt: null,
        receivedAt: startsAt + 1000 * (repeat + 1) + alert,
      }));
      const resolve = {
        ...common,
        status: 'resolved',
        endsAt: startsAt + 10_000,
        receivedAt: startsAt + 11_000 + alert,
      };
      // Alertmanager's second peer sends its copy of the firing notice after the resolve.
      const late = { ...firings[0]!, receivedAt: resolve.receivedAt + 15_000 };
      return over || occurrence < occurrences - 1 ? [...firings, resolve, late] : firings;
    }).flat(),
  );
}

it('duplicated and reordered alerts end in the same state, on two copies', async () => {
  system = await startOnCallSystem({ services: ['correlate'] });
  await system.addCopy(['correlate']);
  const origin = system.clock.now().getTime() - 120_000;

  // Every run has hosts of its own, so that all of them share one database.
  const runs = fc.sample(
    alertHistories.chain((alerts) => {
      const notices = noticesOf(alerts, origin);
      const shuffled = fc.shuffledSubarray([...notices, ...notices], { minLength: 2 * notices.length });
      return fc.record({
        alerts: fc.constant(alerts),
        inOrder: fc.constant(notices.toSorted((a, b) => a.receivedAt - b.receivedAt)),
        shuffled,
      });
    }),
    { seed: 20270101, numRuns: 60 },
  );
  const noticeFor = (run: number, way: string, { alert, host, ...times }: any): AlertEvent => ({
    source: 'alertmanager',
    cluster: '',
    fingerprint: `${run}-${way}-${alert}`,
    severity: 'warning',
    name: `Alert${alert}`,
    labels: { host: `${run}-${way}-${host}` },
    annotations: {},
    url: '',
    ...times,
  });

  // Each step is handled before the next is sent, so batching cannot put the notices back in order.
  for (let step = 0; runs.some(({ shuffled }) => step < shuffled.length); step++) {
    const notices = runs.flatMap((run, index) =>
      (['inOrder', 'shuffled'] as const).flatMap((way) =>
        run[way][step] ? [noticeFor(index, way, run[way][step])] : [],
      ),
    );
    await system.bus.publish(alertReceivedTask, step % 2 ? 'critical' : 'normal', notices);
    const seen = new Map(notices.map(({ fingerprint, status, receivedAt }) => [fingerprint, { status, receivedAt }]));
    await eventually(async () => {
      const handled = (await system.alerts()).filter((alert) => {
        const notice = seen.get(alert.fingerprint);
        return (
          notice && ((notice.status === 'firing' ? alert.firedSeen : alert.resolvedSeen) ?? 0) >= notice.receivedAt
        );
      });
      expect(handled).toHaveLength(seen.size);
    });
  }

  const [alerts, incidents] = [await system.alerts(), await system.incidents()];
  const outcome = (run: number, way: string) => ({
    alerts: alerts
      .filter(({ fingerprint }) => fingerprint.startsWith(`${run}-${way}-`))
      .map(({ status, startsAt, endsAt }) => ({ status, startsAt, endsAt })),
    incidents: [0, 1].map((host) =>
      incidents
        .filter(({ labels }) => labels.host === `${run}-${way}-${host}`)
        .map(({ state, flapping, quietSince, alertCount, firingCount }) => ({
          // A flapping incident is held open for a time after its alerts have ended.
          live: isOpenState(state) && !(flapping && quietSince),
          alertCount,
          firingCount,
        })),
    ),
  });
  for (const [index, run] of runs.entries()) {
    const expected = outcome(index, 'inOrder');
    expect(expected.alerts.map(({ status }) => status)).toEqual(
      run.alerts.map(({ over }) => (over ? 'resolved' : 'firing')),
    );
    expect(expected.incidents.map(([incident]) => incident?.live ?? false)).toEqual(
      [0, 1].map((host) => run.alerts.some((one) => one.host === host && !one.over)),
    );
    expect(outcome(index, 'shuffled')).toEqual(expected);
  }
});

it('duplicated and stale requests between services make one diagnosis, one plan and one write', async () => {
  const cluster = await startKubernetes({ clock: () => system?.clock.now() ?? new Date() });
  try {
    system = await startOnCallSystem({
      kubeconfig: cluster.kubeconfig,
      config: { verification: { stable_for: '0s' } },
    });
    await system.addCopy();
    cluster.badRollout({ namespace: 'shop', name: 'cart' });
    const rounds = fc
      .sample(fc.nat(3), { seed: 20270101, numRuns: 12 })
      .map((round) => ({ incidentId: 'INC-1', round }));
    const echo = async (planId = 'none') => {
      await system.bus.publish(decisionRequestedTask, 'normal', rounds);
      await system.bus.publish(diagnosisRequestedTask, 'critical', rounds);
      await system.bus.publish(
        planApprovedTask,
        'normal',
        rounds.map(({ incidentId }) => ({ incidentId, planId })),
      );
    };

    await Promise.all([
      system.fire({ alertname: 'KubeDeploymentRolloutStuck', namespace: 'shop', deployment: 'cart' }),
      echo(),
    ]);
    const { plan } = await system.waitForIncident({ state: 'WAITING_CONFIRM' });
    await echo(plan.id);
    await system.waitUntilIdle();
    expect(cluster.writes).toEqual([]);

    const answers = await Promise.all([1, 2, 3, 4].map(() => system.actOnIncident('approve', { planId: plan.id })));
    await echo(plan.id);
    const { history } = await system.clearAlertsAfterFix();
    expect(answers.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409, 409, 409]);
    expect(history.map(({ event }: any) => event)).toEqual([
      'opened',
      'analyze',
      'diagnosed',
      'propose',
      'run',
      'fix_applied',
      'verified',
    ]);
    expect(cluster.writes).toHaveLength(1);
  } finally {
    await cluster.stop();
  }
});
