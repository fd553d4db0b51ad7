import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parseConfig, resolveTeamPolicy } from '@dod/config';
import { MINUTE_MS } from '@dod/runtime';
import { describe, expect, it } from '@jest/globals';
import { createOnCallLookup } from './on-call-lookup.ts';
import { findRoutedTeam } from './ownership.ts';
import { findTeamLead } from './page-recipients.ts';

const configOf = (...teams: object[]) => parseConfig(JSON.stringify({ time_zone: 'Europe/Berlin', teams }));
const members = ['one@example.com', 'two@example.com'];

describe('a rota', () => {
  const nights = { members: ['night@example.com'], hours: { from: '22:00', to: '06:00' } };
  const config = configOf({ name: 'shop', rota: { members, start: '2027-03-22T09:00:00+01:00', layers: [nights] } });

  it.each([
    ['2027-03-29T08:59:00+02:00', 'one@example.com'],
    ['2027-03-29T09:00:00+02:00', 'two@example.com'],
    ['2027-03-30T03:00:00+02:00', 'night@example.com'],
  ])('keeps its hours across a change of the clocks: at %s, %s', async (at, email) => {
    expect(await createOnCallLookup(config, () => new Date(at)).onDuty('shop')).toBe(email);
  });
});

describe('a sub-team', () => {
  const shop = {
    name: 'shop',
    namespaces: ['shop'],
    lead: 'lead@example.com',
    rota: { members },
    autonomy: 'low',
    timeouts: { dod_response: '5m' },
  };

  it('takes what it does not set from its parents', async () => {
    const config = configOf(
      { name: 'cards', parent: 'pay', timeouts: { sop_execution: '1m' } },
      { name: 'pay', parent: 'shop', rota: { members: ['pay@example.com'] } },
      shop,
    );
    expect([await createOnCallLookup(config, () => new Date()).onDuty('cards'), findTeamLead(config, 'cards')]).toEqual(
      ['pay@example.com', 'lead@example.com'],
    );
    expect(resolveTeamPolicy(config, 'cards')).toMatchObject({
      autonomy: 'low',
      timeouts: { dod_response: 5 * MINUTE_MS, sop_execution: MINUTE_MS },
    });
    expect(config.teams[0]).toMatchObject({ name: 'cards', parent: 'pay', namespaces: [] });
  });

  it('is routed an alert before its parent does', () => {
    const config = configOf(
      { name: 'shop', matchers: ['dept="shop"'] },
      { name: 'pay', parent: 'shop', matchers: ['service="pay"'] },
    );
    expect(findRoutedTeam(config, { cluster: '' }, { dept: 'shop', service: 'pay' })?.name).toBe('pay');
    expect(findRoutedTeam(config, { cluster: '' }, { dept: 'shop' })?.name).toBe('shop');
  });

  it('needs a parent that exists, and that is not its own child', () => {
    expect(() => configOf({ name: 'pay', parent: 'shpo' }, shop)).toThrow(/there is no team shpo/);
    expect(() => configOf({ name: 'a', parent: 'b' }, { name: 'b', parent: 'a' })).toThrow(/never reach a top team/);
  });
});

describe('a look-up', () => {
  it('is asked once a minute; when it fails its last answer stands a while, and then the rota', async () => {
    const asked: unknown[] = [];
    let status = 200;
    const server = createServer((request, response) => {
      asked.push([request.url, request.headers.authorization]);
      response.writeHead(status).end(JSON.stringify({ data: [{ email: ' Found@Example.com' }] }));
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/duty?team={team}`;
    let now = 0;
    const config = configOf({
      name: 'a&b',
      rota: { members: ['rota@example.com'] },
      duty_lookup: { url, token: 't', field: 'data.0.email' },
    });
    const duty = createOnCallLookup(config, () => new Date(now));

    try {
      expect(await Promise.all([duty.onDuty('a&b'), duty.onDuty('a&b'), duty.onDuty(null)])).toEqual([
        'found@example.com',
        'found@example.com',
        undefined,
      ]);
      expect(asked).toEqual([['/duty?team=a%26b', 'Bearer t']]);
      [status, now] = [500, 14 * MINUTE_MS];
      expect(await duty.onDuty('a&b')).toBe('found@example.com');
      now = 15 * MINUTE_MS;
      expect(await duty.onDuty('a&b')).toBe('rota@example.com');
    } finally {
      server.close();
    }
  });
});
