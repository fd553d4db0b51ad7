// Sends alerts and approvals while a fault is injected, and checks afterwards that nothing was lost or done twice.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@jest/globals';
import { eventually } from '../harness/index.ts';
import type { ReplicatedSystem } from './replicated-system.ts';

const SETTLING_MS = 120_000;
const PER_POST = 20;
const PER_INCIDENT = 100;

type Labels = Record<string, string>;

const noiseAlertLabels = (number: number): Labels => ({
  alertname: 'KubePodCrashLooping',
  severity: 'warning',
  namespace: 'noise',
  pod: `app${Math.floor(number / PER_INCIDENT)}-7d9f8b6c54-${number.toString(36).padStart(5, '0')}`,
});

/** Every other bad rollout is approved. The rest must stay untouched. */
const shouldApprove = (namespace: string) => Number(namespace.slice('shop'.length)) % 2 === 0;

export function createLoad(system: ReplicatedSystem) {
  const startsAt = new Date().toISOString();
  /** Each alert that got a 202, by its `serial` label. */
  const accepted = new Map<string, Labels>();
  const statuses = new Set<number>();
  let [serial, rollouts] = [0, 0];

  /** Like Alertmanager, it tries again until it is answered, so that some alerts arrive twice. */
  async function post(labelSets: Labels[]) {
    const alerts = labelSets.map((labels) => ({ status: 'firing', labels, startsAt }));
    await eventually(async () => {
      const { status } = await system.call('ingest', 'POST', '/webhook/alertmanager', { alerts });
      statuses.add(status);
      return status === 202;
    }, SETTLING_MS);
    for (const labels of labelSets) accepted.set(labels.serial!, labels);
  }

  const postNoiseAlerts = () =>
    post(Array.from({ length: PER_POST }, () => ({ ...noiseAlertLabels(serial), serial: String(serial++) })));

  function startBadRollout() {
    const namespace = `shop${rollouts++}`;
    system.cluster.badRollout({ namespace, name: 'cart' });
    const alertname = 'KubeDeploymentRolloutStuck';
    return post([{ alertname, severity: 'critical', namespace, deployment: 'cart', serial: namespace }]);
  }

  /** Each plan is approved on both copies at once. */
  async function approve() {
    const waiting = await system.rows(
      "select i.id, i.namespace, p.id as plan from incidents i join plans p on p.id = i.plan_id where p.status = 'proposed'",
    );
    await Promise.all(
      waiting
        .filter(({ namespace }) => shouldApprove(namespace))
        .flatMap(({ id, plan }) =>
          [1, 2].map(() => system.call('console', 'POST', `/api/v1/incidents/${id}/approve`, { planId: plan })),
        ),
    );
  }

  async function unstored() {
    const stored = await system.rows("select labels ->> 'serial' as serial from alerts where incident_id is not null");
    const serials = new Set(stored.map((row) => row.serial));
    return [...accepted.values()].filter((labels) => !serials.has(labels.serial));
  }

  async function assertSettled() {
    expect(await unstored()).toEqual([]);
    expect(await system.rows('select group_key from incidents group by 1 having count(*) > 1')).toEqual([]);
    const stuck = await system.rows(`
      select id, state, pending from incidents where pending is not null or (ended_at is null and deadline is null)
        or deadline < now() - interval '10 seconds' or state in ('NEW', 'ANALYZING')
        or alert_count <> (select count(*) from alerts where incident_id = incidents.id)`);
    expect(stuck).toEqual([]);
    expect(await system.rows("select id, error from deliveries where status <> 'delivered' and kind = 'page'")).toEqual(
      [],
    );

    const incidents = await system.rows(
      "select id, namespace, state, plan_id, clear_by from incidents where namespace like 'shop%'",
    );
    const outcomes = incidents.map(({ id, namespace, state, plan_id, clear_by }) => ({
      namespace,
      paged: system.receiver.messages.some(({ kind, incidentId }) => kind === 'page' && incidentId === id),
      planned: plan_id !== null,
      // The load never resolves an alert, so a fix gets as far as waiting for that.
      applied: state === 'AUTO_RESOLVING' && clear_by !== null,
      writes: system.cluster.writes.filter(({ path }) => path.includes(`/namespaces/${namespace}/`)).length,
    }));
    expect(outcomes).toHaveLength(rollouts);
    expect(outcomes).toEqual(
      outcomes.map(({ namespace }) => {
        const wanted = shouldApprove(namespace);
        return { namespace, paged: true, planned: true, applied: wanted, writes: Number(wanted) };
      }),
    );
  }

  /** Runs `fault` in the midst of the load, and then waits until every guarantee holds. */
  async function during(fault: () => Promise<unknown>, afterwards?: () => Promise<unknown>) {
    let [isSending, isApproving] = [true, true];
    const repeat = async (work: () => Promise<unknown>, pauseMs: number, goesOn: () => boolean) => {
      for (; goesOn(); await sleep(pauseMs)) await work();
    };
    statuses.clear();
    const senders = Promise.all([
      repeat(postNoiseAlerts, 100, () => isSending),
      repeat(startBadRollout, 1000, () => isSending),
    ]);
    const approver = repeat(
      () => approve().catch(() => {}),
      200,
      () => isApproving,
    );
    try {
      // The fault strikes as a fix is being written, or has just been.
      const writes = system.cluster.writes.length;
      await eventually(() => system.cluster.writes.length > writes, SETTLING_MS);
      await fault();
      isSending = false;
      await senders;
      await afterwards?.();
      await eventually(assertSettled, SETTLING_MS);
      expect([...statuses].filter((status) => status !== 202 && status !== 503)).toEqual([]);
    } finally {
      isSending = isApproving = false;
      await Promise.allSettled([senders, approver]);
    }
  }

  return { during, statuses, post, unstored };
}
