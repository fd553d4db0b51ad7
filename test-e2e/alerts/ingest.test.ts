import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { alerts } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { eventually, type System, startSystem } from '../harness/index.ts';

const MIB = 1024 * 1024;
const PATH = '/webhook/alertmanager';
let system: System;

beforeAll(async () => {
  const grafana = { hmac_secret: 'test-secret', timestamp_header: 'X-Time' };
  system = await startSystem({ services: ['ingest', 'correlate'], config: { grafana } });
});
afterAll(() => system.stop());

const group = (alertname) => ({ alerts: [{ labels: { alertname } }] });
const post = async (path, headers, body) => (await fetch(system.url + path, { method: 'POST', headers, body })).status;
const bearer = () => ({ authorization: `Bearer ${system.ingestToken}` });

describe('ingest', () => {
  it('stores what can be read of a batch, and says what it skipped', async () => {
    const odd = { labels: { alertname: 'Odd\0\ud800', port: 80, dsn: 'mysql://app:hunter2@db' }, startsAt: 'never' };
    const body = { alerts: [null, odd, { labels: 'x' }, { labels: { alertname: 'Plain' } }] };
    expect(await system.api('POST', `${PATH}?cluster=eu&priority=critical`, body)).toEqual({
      status: 202,
      body: {
        accepted: 2,
        rejected: 2,
        skipped: [
          { index: 0, reason: 'alerts[0]: expected an object' },
          { index: 2, reason: 'alerts[2].labels: expected an object' },
        ],
      },
    });
    await eventually(async () => {
      const rows = await system.store.query((db) => db.select().from(alerts).where(eq(alerts.cluster, 'eu')));
      expect(rows.map(({ severity }) => severity)).toEqual(['critical', 'critical']);
      expect(JSON.stringify(rows)).not.toContain('hunter2');
    });
  });

  it.each([
    ['{"alerts": [', 'body: expected JSON'],
    ['[]', 'body: expected an object'],
    ['{"alerts": {}}', 'alerts: expected a list'],
    ['{"alerts": [{}]}', 'alerts[0].labels'],
  ])('refuses %s, naming the field', async (body, error) => {
    expect(await system.api('POST', PATH, body)).toMatchObject({
      status: 400,
      body: { error: expect.stringContaining(error) },
    });
  });

  it('takes only a POST with a token', async () => {
    const body = `\ufeff${JSON.stringify(group('Token'))}`;
    expect(await post(PATH, {}, body)).toBe(401);
    expect(await post(PATH, { authorization: 'Bearer wrong' }, body)).toBe(401);
    expect(await post(PATH, { authorization: `bearer ${system.adminToken}` }, body)).toBe(202);
    expect(await post(PATH, { authorization: `Basic ${btoa(`am:${system.ingestToken}`)}` }, body)).toBe(202);
    expect((await system.api('GET', PATH)).status).toBe(405);
  });

  it("holds Grafana's unified alerts to a fresh signature, and legacy ones to the token", async () => {
    const body = JSON.stringify(group('Signed'));
    const signed = (age) => {
      const time = String(Math.floor(system.clock.now().getTime() / 1000) - age);
      const signature = createHmac('sha256', 'test-secret').update(`${time}:${body}`).digest('hex');
      return { 'x-time': time, 'x-grafana-alerting-signature': signature };
    };
    expect(await post('/webhook/grafana', signed(0), body)).toBe(202);
    expect(await post('/webhook/grafana', signed(0), `${body} `)).toBe(401);
    expect(await post('/webhook/grafana', signed(600), body)).toBe(401);
    expect(await post('/webhook/grafana', bearer(), body)).toBe(401);
    expect(await post('/webhook/grafana', bearer(), '{"ruleName":"Old","state":"alerting"}')).toBe(202);
  });

  it('gets a 413 to a client that reads only after it has sent everything', async () => {
    const socket = connect(Number(new URL(system.url).port), '127.0.0.1');
    const head = `POST ${PATH} HTTP/1.1\r\nHost: dod\r\nConnection: close\r\nAuthorization: ${bearer().authorization}`;
    socket.write(`${head}\r\nContent-Length: ${17 * MIB}\r\n\r\n`);
    await new Promise((resolve) => socket.write(Buffer.alloc(17 * MIB), resolve));
    expect(await text(socket)).toMatch(/^HTTP\/1.1 413.*16 MiB/s);
  });

  function upload(mebibytes) {
    const sending = request(system.url + PATH, { method: 'POST', headers: bearer() }).on('error', () => {});
    sending.write(Buffer.alloc(mebibytes * MIB));
    return {
      sending,
      status: new Promise((resolve) => sending.on('response', ({ statusCode }) => resolve(statusCode))),
    };
  }

  it('refuses a chunked body before its end', async () => {
    const { sending, status } = upload(17);
    expect(await status).toBe(413);
    await once(sending.end(), 'finish');
    sending.destroy();
  });

  it('answers 503 while too many bytes are in flight, and recovers when their senders leave', async () => {
    const uploads = Array.from({ length: 5 }, () => upload(15));
    expect(await Promise.race(uploads.map(({ status }) => status))).toBe(503);
    for (const { sending } of uploads) sending.destroy();
    const padded = JSON.stringify(group('After')).padEnd(15 * MIB);
    await eventually(async () => expect(await post(PATH, bearer(), padded)).toBe(202));
  });

  it('answers 503 while NATS is down', async () => {
    await system.nats.stop();
    expect((await system.api('POST', PATH, group('Away'))).status).toBe(503);
    await system.nats.start();
    await eventually(async () => expect((await system.api('POST', PATH, group('Away'))).status).toBe(202));
  });
});
