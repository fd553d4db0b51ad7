import { listConfigWarnings, parseConfig } from '@dod/config';
import { DAY_MS, HOUR_MS } from '@dod/runtime';
import { describe, expect, it } from '@jest/globals';
import {
  createOnCallLookup,
  findOwningTeam,
  findRoutedTeam,
  listPageRecipients,
  listShifts,
  type OnCallOverride,
} from './index.ts';

const configOf = (config: object) => parseConfig(JSON.stringify({ time_zone: 'Europe/Berlin', ...config }));
const rota = { members: ['one@example.com', 'two@example.com'], start: '2027-03-22T09:00:00+01:00' };
const secondary = { members: ['second@example.com'] };
const from = new Date('2027-03-24T00:00:00Z');
const override = (email: string, startHour: number, endHour: number, team = 'shop'): OnCallOverride => ({
  id: 1,
  team,
  level: 'primary',
  email,
  startsAt: new Date(+from + startHour * HOUR_MS),
  endsAt: new Date(+from + endHour * HOUR_MS),
});

describe('the steps of an escalation', () => {
  const paged = (config: object, state: string, escalationStep: number) =>
    listPageRecipients(
      { team: 'shop', state, assignee: null, escalationStep },
      { primary: 'one', secondary: 'second' },
      configOf(config),
    )[0];
  const shop = { name: 'shop', lead: 'lead@example.com', rota };

  it('are primary, secondary and lead by default', () => {
    const teams = [{ ...shop, secondary }];
    expect(paged({ teams }, 'DOD_NOTIFIED', 0)).toEqual(['one']);
    expect(paged({ teams }, 'DOD_NOTIFIED', 1)).toEqual(['one', 'second']);
    expect(paged({ teams }, 'EVENT_CREATED', 0)).toEqual(['one', 'second', 'lead@example.com']);
  });

  it('pass over the secondary of a top-level policy for a team without one', () => {
    const escalation = ['primary', 'Secondary', 'Boss@example.com', 'lead'].map((notify) => ({ notify }));
    expect(paged({ escalation, teams: [shop] }, 'DOD_NOTIFIED', 1)).toEqual(['one', 'boss@example.com']);
  });

  it.each([
    [[{ notify: 'secondry' }], /expected primary, secondary, lead, admins or an email/],
    [[{ notify: 'secondary' }], /has no secondary rota/],
    [[{ notify: 'primary' }, { notify: 'lead', wait: '5m' }], /nothing to wait for/],
  ])('are refused when they cannot work: %j', (escalation, problem) => {
    expect(() => configOf({ teams: [{ ...shop, escalation }] })).toThrow(problem);
  });
});

it('warns of a secondary whom no channel can reach', () => {
  const warnings = listConfigWarnings(configOf({ teams: [{ name: 'shop', secondary }] }));
  expect(warnings).toContainEqual(expect.stringContaining('No channel can reach second@example.com'));
});

describe('overrides', () => {
  const config = configOf({
    teams: [
      { name: 'shop', rota },
      { name: 'cart', parent: 'shop' },
      { name: 'pay', parent: 'shop', rota: { members: ['pay@example.com'] } },
    ],
  });

  it('reach the sub-teams that share the rota, and stand while they cannot be read', async () => {
    let now = from;
    const duty = createOnCallLookup(
      config,
      () => now,
      undefined,
      async () => (now === from ? [override('cover', 0, 2)] : Promise.reject(new Error('Postgres is away.'))),
    );
    expect([await duty.onDuty('cart'), await duty.onDuty('pay')]).toEqual(['cover', 'pay@example.com']);
    now = new Date(+from + HOUR_MS);
    expect(await duty.onDuty('shop')).toBe('cover');
    now = new Date(+from + 2 * HOUR_MS);
    expect(await duty.onDuty('shop')).toBe('one@example.com');
  });

  it('cut the coming shifts, which keep their hour when the clocks change', () => {
    const overrides = [override('cover', 1, 4), override('later', 2, 3)];
    const shifts = listShifts(config, config.teams[0]!, 'primary', overrides, {
      from,
      until: new Date(+from + 7 * DAY_MS),
    });
    expect(shifts.map(({ email, endsAt }) => `${email} ${endsAt?.toISOString().slice(5, 16)}`)).toEqual([
      'one@example.com 03-24T01:00',
      'cover 03-24T02:00',
      'later 03-24T03:00',
      'cover 03-24T04:00',
      'one@example.com 03-29T07:00',
      'two@example.com 04-05T07:00',
    ]);
  });
});

it('lists the shifts that paging follows, through layers and a change of the clocks', async () => {
  const nights = { members: ['a@example.com', 'b@example.com'], shift: '1d', hours: { from: '22:00', to: '06:00' } };
  const config = configOf({ teams: [{ name: 'shop', rota: { ...rota, layers: [nights] } }] });
  const shifts = listShifts(config, config.teams[0]!, 'primary', [], { from, until: new Date(+from + 7 * DAY_MS) });
  for (let hour = 0; hour < 7 * 24; hour++) {
    const at = new Date(+from + hour * HOUR_MS);
    const listed = shifts.find(({ startsAt, endsAt }) => startsAt <= at && at < endsAt!);
    expect([at, listed?.email]).toEqual([at, await createOnCallLookup(config, () => at).onDuty('shop')]);
  }
});

it('routes by a team label when nothing else does, and gives that team no authority', () => {
  const config = configOf({
    teams: [{ name: 'shop' }, { name: 'bank', namespaces: ['bank'] }, { name: 'db', matchers: ['job="postgres"'] }],
  });
  const route = (namespace: string, labels: Record<string, string>) =>
    findRoutedTeam(config, { cluster: '', namespace }, labels)?.name;
  expect(route('other', { team: 'Shop' })).toBe('shop');
  expect(route('other', { team: 'nobody' })).toBeUndefined();
  expect(route('other', { team: 'shop', job: 'postgres' })).toBe('db');
  expect(route('bank', { team: 'shop' })).toBe('bank');
  expect(findOwningTeam(config, { cluster: '', namespace: 'other' })).toBeUndefined();
});
