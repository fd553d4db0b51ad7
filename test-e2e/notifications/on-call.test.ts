// Who is paged, by the escalation policy and by overrides from the command line, a chat and the API.
import { parseConfig } from '@dod/config';
import { HOUR_MS, MINUTE_MS } from '@dod/runtime';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { type ChatSystem, startChatSystem } from '../harness/chat-system.ts';
import { eventually, runDod } from '../harness/index.ts';

let chat: ChatSystem;
beforeAll(async () => {
  const shop = {
    name: 'shop',
    time_zone: 'Asia/Singapore',
    lead: 'lead@example.com',
    rota: { members: ['oncall@example.com'] },
    secondary: { members: ['second@example.com'] },
    escalation: [{ notify: 'primary', wait: '2m' }, { notify: 'secondary', wait: '2m' }, { notify: 'lead' }],
  };
  chat = await startChatSystem('seatalk', { teams: [shop, { name: 'bank' }] });
});
afterAll(() => chat.stop());

const dod = (...args: string[]) => runDod(args, { env: { DOD_URL: chat.url, DOD_TOKEN: chat.adminToken } });
const schedule = async () => (await chat.api('GET', '/api/v1/oncall?team=shop')).body.items[0];
const wasPaged = (name: string) =>
  chat.seatalk.directTo(`${name}@example.com`).some((one) => /INC-1/.test(JSON.stringify(one)));

it('pages whoever covers, then the secondary, then the lead, of the team that a label names', async () => {
  const made = await dod('oncall', 'override', 'Cover@example.com', '--team', 'shop', '--for', '1h');
  expect(made.stdout).toMatch(/^cover@example.com is the primary on duty for shop from/);
  await chat.startServices();
  expect((await dod('oncall')).stdout).toMatch(/shop +cover@example.com .* second@example.com +lead@example.com/);

  await chat.fire({ alertname: 'DiskFull', severity: 'critical', host: 'db-7', team: 'shop' });
  await eventually(() => wasPaged('cover'));
  await chat.waitForIncident({ state: 'DOD_NOTIFIED' });
  expect(['oncall', 'second', 'lead'].filter(wasPaged)).toEqual([]);
  await chat.passTime(2 * MINUTE_MS);
  await eventually(() => wasPaged('second'));
  expect(wasPaged('lead')).toBe(false);
  await chat.passTime(2 * MINUTE_MS);
  await eventually(() => wasPaged('lead'));

  await chat.actOnIncident('resolve');
  await chat.jumpClock(HOUR_MS);
  expect(await schedule()).toMatchObject({ primary: 'oncall@example.com', overrides: [] });
});

it('takes an override from a member of the team in a chat, and from no other operator', async () => {
  expect(await chat.sendDirectMessage('dev', 'cover shop for 8h')).toMatch(/Not done. Only an admin, or the lead/);
  const answer = await chat.sendDirectMessage('second', 'put dev on call for 8h');
  expect(answer).toMatch(/^dev@example.com is the primary on duty for shop for the next 8h/);
  expect(await schedule()).toMatchObject({
    primary: 'dev@example.com',
    overrides: [{ createdBy: 'second@example.com' }],
  });

  // Being on duty is not enough to stay on duty.
  expect(await chat.sendDirectMessage('dev', 'cover shop for 2d')).toMatch(/Not done/);
  expect(await chat.sendDirectMessage('lead', answer.split('say: ')[1]!)).toMatch(/^Ended the override/);
  expect((await schedule()).primary).toBe('oncall@example.com');
  expect(await chat.audit('override.end')).toMatchObject([{ actor: 'lead@example.com' }]);
});

it("starts an override from a chat at a time on the team's clock, and stores a repeat once", async () => {
  const request = () => chat.sendDirectMessage('second', 'cover shop for 8h from 2098-03-01 18:00');
  const answer = await request();
  expect(answer).toMatch(/will be the primary on duty for shop for 8h from 2098-03-01 18:00 \(Asia\/Singapore\)/);
  expect(await request()).toBe(answer);
  expect(await schedule()).toMatchObject({
    primary: 'oncall@example.com',
    overrides: [{ startsAt: '2098-03-01T10:00:00.000Z', endsAt: '2098-03-01T18:00:00.000Z' }],
  });
  expect(await chat.sendDirectMessage('second', answer.split('say: ')[1]!)).toMatch(/^Ended the override/);
});

it('keeps its rota when a service cannot start on a new configuration', async () => {
  const next = parseConfig('procedures: {absent: {file: /nonexistent/absent.md}}');
  await expect(chat.reconfigure(next)).rejects.toThrow(/cannot be read/);
  const body = { team: 'shop', email: 'cover@example.com', startsAt: '2099-01-01T00:00:00Z', duration: '1h' };
  expect((await chat.api('POST', '/api/v1/oncall/overrides', body)).status).toBe(201);
});

it('lists the coming shifts, a page of teams at a time', async () => {
  const first = (await chat.api('GET', '/api/v1/oncall?limit=1')).body;
  const second = (await chat.api('GET', `/api/v1/oncall?limit=1&after=${first.next}`)).body;
  expect([first, second]).toMatchObject([
    { items: [{ team: 'shop' }], total: 2 },
    { items: [{ team: 'bank' }], next: null },
  ]);
  expect((await dod('oncall', 'shifts', '--ahead', '3w')).stdout).toMatch(/shop +secondary +second@example.com/);
});

it.each([
  [{ team: 'shpo' }, 404, /There is no team shpo. The teams are: shop, bank/],
  [{ team: undefined }, 400, /Say which team/],
  [{ team: 'bank', level: 'secondary' }, 400, /no secondary rota/],
  [{ duration: '1y' }, 400, /at most 90 days/],
  [{ startsAt: '2020-01-01T00:00:00Z' }, 400, /in the future/],
])('refuses the override %j', async (given, status, error) => {
  const body = { team: 'shop', email: 'cover@example.com', duration: '1h', ...given };
  expect(await chat.api('POST', '/api/v1/oncall/overrides', body)).toMatchObject({
    status,
    body: { error: expect.stringMatching(error) },
  });
});
