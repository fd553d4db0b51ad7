import { expect, it } from '@jest/globals';
import { alert, app, listCauses } from '../../testing/systems.ts';

const calling = (...names) => Object.fromEntries(names.map((name) => [`${name.toUpperCase()}_ADDR`, `${name}:8080`]));
const system = [
  app('web', { env: calling('orders', 'search', 'banners', 'prices', 'reviews', 'profile') }),
  app('orders', { env: calling('bank', 'post'), node: 'c' }),
  ...['prices', 'reviews'].map((name) => app(name, { node: 'c' })),
  ...['search', 'banners', 'profile'].map((name) => app(name, { node: 'b' })),
  ...['bank', 'post'].map((name) => app(name)),
];
const slow = (...names) => names.map((service) => alert('HighLatency', { service }, 'p99 is 2.1s, up from 40ms'));
const errors = (...names) => names.map((service) => alert('HighErrorRate', { service }));
const throttled = (name) =>
  alert('CPUThrottlingHigh', { pod: `${name}-2-x`, container: 'main' }, '71% throttling of CPU');

it.each([
  ['network-delay bank', slow('web', 'orders', 'bank')],
  ['network-delay orders', slow('web', 'orders')],
  // Where the caller does the measuring, all that a delayed service calls look slow too.
  ['network-delay orders', slow('web', 'orders', 'bank', 'post')],
  ['cpu-saturated bank', [...slow('web', 'orders', 'bank'), throttled('bank')]],
  ['network-delay bank', [...slow('web', 'orders', 'bank'), throttled('reviews')]],
  ['node-network-delay b', slow('web', 'search', 'banners', 'profile')],
  ['node-packet-loss b', [...slow('web', 'search'), alert('NodeTcpRetransmits', { node: 'b' })]],
  ['requests-failing bank', errors('web', 'orders', 'bank')],
])('traces alerts to %s (%#)', async (finding, alerts) => {
  expect(await listCauses(system, { alerts })).toEqual([finding]);
  expect(await listCauses(system, { alerts, target: 'web' })).toEqual([finding]);
});

it('does not restate a lone alert as a cause', async () => {
  expect(await listCauses(system, { alerts: [alert('HighLatency', { service: 'web' }), ...errors('bank')] })).toEqual(
    [],
  );
});

it('prefers a broken dependency to a guess about the network', async () => {
  const broken = [...system.slice(0, -2), app('bank', { crashes: true }), app('post')];
  expect(await listCauses(broken, { alerts: slow('web', 'orders') })).toEqual(['app-error bank']);
});
