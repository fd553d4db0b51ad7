import { eventually } from '@dod/servers/testing';
import { alerts, incidents, notifications, outbox } from '@dod/store';
import { expect } from '@jest/globals';
import { eq, lte, min } from 'drizzle-orm';
import { type SystemOptions, startSystem } from './system.ts';

export type OnCallSystem = Awaited<ReturnType<typeof startOnCallSystem>>;
export type Labels = Record<string, string>;

/** 10:00 on a Tuesday that is yet to come, so that no alert predates the installation. */
function nextWorkingMorning() {
  const day = new Date();
  day.setUTCDate(day.getUTCDate() + 9 - day.getUTCDay());
  day.setUTCHours(10, 0, 0, 0);
  return day;
}

/**
 * Starts the services, with helpers to fire alerts, act on incidents and move the clock, which starts in working
 * hours.
 */
export async function startOnCallSystem({ config, ...options }: SystemOptions & { config?: object } = {}) {
  const system = await startSystem({ ...options, config: { time_zone: 'UTC', ...config } });
  const { api, bus, clock, store } = system;
  clock.set(nextWorkingMorning());
  const starts = new Map<string, string>();

  /** Resolves when every message has been handled, and every deadline that is due has fired. */
  const waitUntilIdle = () =>
    eventually(async () => {
      const due = await store.query((db) => db.$count(incidents, lte(incidents.deadline, clock.now())));
      expect([due, await store.query((db) => db.$count(outbox)), await bus.backlog()]).toEqual([0, 0, 0]);
      expect(await store.query((db) => db.$count(outbox))).toBe(0);
    });

  /** As Alertmanager sends them: an alert keeps its `startsAt` until it resolves. */
  async function post(status: 'firing' | 'resolved', labelSets: Labels[]) {
    const now = clock.now().toISOString();
    const notices = labelSets.map((labels) => {
      const key = JSON.stringify(labels);
      const startsAt = starts.get(key) ?? now;
      if (status === 'firing') starts.set(key, startsAt);
      else starts.delete(key);
      return { status, labels, annotations: {}, startsAt, endsAt: status === 'firing' ? '0001-01-01T00:00:00Z' : now };
    });
    await send(notices);
  }

  async function send(notices: object[]) {
    expect((await api('POST', '/webhook/alertmanager', { version: '4', alerts: notices })).status).toBe(202);
    await waitUntilIdle();
  }

  const getIncident = async (id = 'INC-1') => (await api('GET', `/api/v1/incidents/${id}`)).body;

  return {
    ...system,
    waitUntilIdle,
    send,
    getIncident,
    fire: (...labelSets: Labels[]) => post('firing', labelSets),
    resolve: (...labelSets: Labels[]) => post('resolved', labelSets),
    incidents: () => store.query((db) => db.select().from(incidents).orderBy(incidents.number)),
    alerts: () => store.query((db) => db.select().from(alerts).orderBy(alerts.key)),
    /** The notifications that were queued, whether or not a notifier runs. */
    notifications: async (kind?: string) =>
      (await store.query((db) => db.select().from(notifications).orderBy(notifications.id))).filter(
        (one) => !kind || one.kind === kind,
      ),
    actOnIncident: (verb: string, body: object = {}, token?: string, id = 'INC-1') =>
      api('POST', `/api/v1/incidents/${id}/${verb}`, body, token),
    token: async (name: string, role: string) =>
      (await api('POST', '/api/v1/tokens', { name, role })).body.token as string,

    /** Resolves with the incident once it matches. */
    waitForIncident: (expected: Record<string, unknown>, id = 'INC-1') =>
      eventually(async () => {
        const incident = await getIncident(id);
        expect(incident).toMatchObject(expected);
        return incident;
      }),

    /** Waits until the incident's fix is applied, resolves its alerts, and gives the incident once it is verified. */
    async clearAlertsAfterFix(id = 'INC-1') {
      await eventually(async () => expect((await getIncident(id)).clearBy).not.toBeNull());
      const firing = await store.query((db) => db.select().from(alerts).where(eq(alerts.incidentId, id)));
      const ended = { status: 'resolved', annotations: {}, endsAt: clock.now() };
      await send(firing.map(({ labels, startsAt, url }) => ({ ...ended, labels, startsAt, generatorURL: url })));
      return eventually(async () => {
        const incident = await getIncident(id);
        expect(incident).toMatchObject({ state: 'RESOLVED', resolution: 'verified', clearBy: null });
        return incident;
      });
    },

    /** Moves the clock in one jump, as an outage would. */
    async jumpClock(ms: number) {
      clock.advance(ms);
      await waitUntilIdle();
    },

    /** Moves the clock from deadline to deadline, so that each fires on time. */
    async passTime(ms: number) {
      const end = clock.now().getTime() + ms;
      while (clock.now().getTime() < end) {
        const [next] = await store.query((db) => db.select({ at: min(incidents.deadline) }).from(incidents));
        clock.set(Math.max(clock.now().getTime(), Math.min(end, next?.at?.getTime() ?? end)));
        await waitUntilIdle();
      }
    },
  };
}
