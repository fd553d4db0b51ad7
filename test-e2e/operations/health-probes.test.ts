import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { eventually, type System, startSystem } from '../harness/index.ts';

let system: System;
beforeAll(async () => {
  system = await startSystem();
});
afterAll(() => system.stop());

const get = (path: string) => system.api('GET', path, undefined, null);

it('answers the probes without a token', async () => {
  expect(await get('/health')).toEqual({ status: 200, body: { status: 'ok' } });
  expect(await get('/ready')).toEqual({
    status: 200,
    body: { status: 'ready', checks: { nats: 'ok', postgres: 'ok' } },
  });
  expect((await get('/metrics')).body).toContain('dod_agent_alerts_received_total');
  expect((await get('/metrics')).body).toContain('dod_agent_ready 1');
});

it('is healthy but not ready while NATS is down', async () => {
  await system.nats.stop();
  expect(await get('/ready')).toMatchObject({ status: 503, body: { checks: { nats: 'unavailable', postgres: 'ok' } } });
  expect((await get('/metrics')).body).toContain('dod_agent_ready 0');
  expect((await get('/health')).status).toBe(200);
  await system.nats.start();
  await eventually(async () => expect((await get('/ready')).status).toBe(200));
});

it('asks senders to try again while it shuts down', async () => {
  await system.stopServices();
  expect(await get('/ready')).toEqual({ status: 503, body: { status: 'stopping' } });
  expect((await system.api('POST', '/webhook/generic', {})).status).toBe(503);
  await system.startServices();
  expect((await get('/ready')).status).toBe(200);
});
