import { describe, expect, it } from '@jest/globals';
import { alert, app, listCauses, repeated, runReport } from '../testing/systems.ts';

it.each([
  'panic: nil map',
  'FATAL open /etc/app/key: permission denied',
  'FATAL dial tcp 192.0.2.1:443: connection refused',
])('offers the rollback of a release that crashes with "%s"', async (log) => {
  const { findings } = await runReport([app('cart', { crashes: true, log, was: { image: 'cart:0' } })]);
  expect(findings).toMatchObject([{ cause: 'app-error', fix: [{ type: 'rollback' }] }]);
  expect(findings[0].fixConfidence).toBeGreaterThan(0.8);
});

describe('the first finding', () => {
  it('is an old crash with no log, and not a surer mismatch that nothing complains of', async () => {
    const odd = app('docs', {
      service: { ports: [{ port: 8080, target: '8080', protocol: 'UDP' }] },
      container: { probes: { readiness: { port: '8080' } } },
    });
    expect(await listCauses([odd, app('cart', { crashes: true })])).toEqual([
      'app-error cart',
      'service-protocol docs',
    ]);
  });

  const slow = (service) => alert('Latency', { service }, 'median rose from 10ms to 900ms');
  const NOISE = repeated('ERROR java.lang.NullPointerException: null\nINFO order saved');

  it.each(['cart', 'docs'])('is the slowness, and not an error that %s has always logged', async (noisy) => {
    const apps = ['web', 'cart', 'docs'].map((name) =>
      app(name, {
        env: name === 'web' ? { CART_URL: 'http://cart:8080' } : {},
        log: name === noisy ? NOISE : undefined,
      }),
    );
    expect((await listCauses(apps, { alerts: [slow('web'), slow('cart')] }))[0]).toBe('network-delay cart');
  });

  it('is a named cause, and not the failing requests of a caller that no setting links to it', async () => {
    const till = app('till', { log: repeated('FATAL: password authentication failed for user "till"') });
    const web = app('web', { log: repeated('ERROR no basket came back\nGET /basket 500 4 ms') });
    expect(await listCauses([web, till], { alerts: [alert('HighErrorRate', { service: 'web' })] })).toEqual([
      'dependency-credentials till',
      'app-error web',
    ]);
  });

  it('is a refused login, and not the slowness of services whose calls are unknown', async () => {
    const till = app('till', { log: repeated('FATAL: password authentication failed for user "till"') });
    expect(await listCauses([app('web'), app('cart'), till], { alerts: [slow('web'), slow('cart')] })).toMatchObject({
      0: 'dependency-credentials till',
      length: 2,
    });
  });
});
