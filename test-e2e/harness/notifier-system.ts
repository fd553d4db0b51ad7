import { resolveTeamPolicy } from '@dod/config';
import { type IncidentSignal, openIncident } from '@dod/lifecycle';
import { text } from '@dod/runtime';
import { eventually } from '@dod/servers/testing';
import { applyIncidentSignals, deliveries, findIncident, plans, saveIncidentChanges } from '@dod/store';
import { eq } from 'drizzle-orm';
import { startSeatalk } from '../stand-ins/seatalk.ts';
import { startSlack } from '../stand-ins/slack.ts';
import { startWebhookReceiver } from '../stand-ins/webhook-receiver.ts';
import { startSystem } from './system.ts';

type StandIns = Awaited<ReturnType<typeof startStandIns>>;
export type NotifierSystem = Awaited<ReturnType<typeof startNotifierSystem>>;

async function startStandIns() {
  const [seatalk, slack, phone] = await Promise.all([startSeatalk(), startSlack(), startWebhookReceiver()]);
  return { seatalk, slack, phone };
}

/**
 * Starts only the notifier and its channels. The test replaces the other services by changing incidents in the
 * store.
 */
export async function startNotifierSystem(configure: (standIns: StandIns) => object) {
  const standIns = await startStandIns();
  const system = await startSystem({ services: ['notifier'], config: configure(standIns) });
  const { store, clock } = system;
  standIns.seatalk.useClock(clock.now);
  standIns.slack.useClock(clock.now);
  let opened = 0;

  async function openMany(count: number, severity, teamOf: (index: number) => string | null, title = 'Cart is down') {
    const numbers = Array.from({ length: count }, () => ++opened);
    const about = { title, cluster: '', namespace: 'shop', subject: null, labels: {}, proposal: null };
    const counts = { alertCount: 1, firingCount: 1, silencedCount: 0 };
    await store.transaction((tx) =>
      saveIncidentChanges(
        tx,
        numbers.map((number) => {
          const [id, team] = [`INC-${number}`, teamOf(number)];
          const fields = { id, number, createdAt: tx.now, groupKey: id, team, ...counts, ...about };
          const start = { severity, summary: false, reason: text('It fired.', '告警已触发。') };
          return openIncident(fields, start, [], resolveTeamPolicy(tx.config, team), tx.now);
        }),
      ),
    );
    return numbers.map((number) => `INC-${number}`);
  }
  const signal = (id: string, one: IncidentSignal) => store.transaction((tx) => applyIncidentSignals(tx, id, one));

  return {
    ...system,
    ...standIns,
    openMany,
    signal,
    open: async (severity, team: string | null = 'shop', title?: string) =>
      (await openMany(1, severity, () => team, title))[0]!,
    incident: async (id: string) => (await store.query((db) => findIncident(db, id)))!,
    deliveries: (id: string) =>
      store.query((db) => db.select().from(deliveries).where(eq(deliveries.incidentId, id)).orderBy(deliveries.id)),

    /** Proposes a plan that runs unless someone objects. */
    async propose(id: string, diff = [{ path: 'spec.replicas', before: '2', after: '4' }]) {
      const actions: any = [
        { type: 'scale', target: { kind: 'Deployment', namespace: 'shop', name: 'cart' }, replicas: 4 },
      ];
      const previews = [{ uid: 'u', priors: {}, diff, reduces: false, undoable: true, overwrittenBy: [] }];
      const plan = {
        id: `plan-${id}`,
        incidentId: id,
        createdAt: clock.now(),
        cluster: '',
        hash: 'h',
        actions,
        previews,
      };
      await store.query((db) => db.insert(plans).values({ ...plan, kind: 'fix', status: 'proposed' }));
      await signal(id, { type: 'planned', planId: plan.id, consent: true, reason: text('Scale it up.', '请扩容。') });
    },

    /** Resolves once no message is pending. Each poll advances the clock by `stepMs`. */
    waitUntilDelivered: (stepMs = 0) =>
      eventually(async () => {
        clock.advance(stepMs);
        const { rows } = await store.query((db) =>
          db.execute(`select from notifications where not routed union all select from deliveries where status = 'owed'
            union all select from replies where status = 'owed'`),
        );
        return rows.length === 0;
      }, 90_000),

    async stop() {
      await system.stop();
      await Promise.all(Object.values(standIns).map((one) => one.stop()));
    },
  };
}
