import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { alertReceivedTask } from '@dod/events';
import { DAY_MS } from '@dod/runtime';
import { alerts } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eq } from 'drizzle-orm';
import { type ConsoleSystem, startConsoleSystem } from '../harness/console-system.ts';
import { eventually, runDod } from '../harness/index.ts';

let api: ConsoleSystem;
const folder = mkdtempSync(join(tmpdir(), 'dod-daily-'));

beforeAll(async () => {
  api = await startConsoleSystem();
  writeFileSync(
    join(folder, 'running.json'),
    JSON.stringify({ pid: process.pid, url: api.system.url, adminToken: api.system.adminToken }),
  );
});
afterAll(async () => {
  await api?.stop();
  rmSync(folder, { recursive: true });
});

const dod = (line: string, env = {}) => runDod([...line.split(' '), '--data-dir', folder], { env });
const json = async (line: string) => JSON.parse((await dod(`${line} --json`)).stdout);
const failure = (pattern: RegExp) => ({ code: 1, stderr: expect.stringMatching(pattern) });

describe('incidents', () => {
  it('says when there are none', async () => {
    expect(await dod('incidents')).toMatchObject({ code: 0, stdout: expect.stringContaining('No open incidents') });
  });

  it('shows the cause, the quote, the diff, the risk and the next command, in that order', async () => {
    const { id, planId } = await api.createPlannedIncident('cart');
    const parts = [
      'exits at start',
      '> FATAL',
      '- registry.lab/app:2',
      'Argo CD will overwrite',
      'Risk: high',
      'impact scope',
      'Waiting for approval',
      `dod approve ${id} --plan ${planId}`,
    ];
    expect((await dod(`show ${id}`)).stdout).toMatch(new RegExp(parts.join('.*'), 's'));
    expect((await dod('incidents')).stdout).toMatch(
      new RegExp(`${id} +warning +Waiting for approval .* plan to approve`),
    );
  });

  it('keeps control characters off the terminal', async () => {
    const quote = '\x1b[2J清屏\r\x9b31m\u202e';
    const { id } = await api.createPlannedIncident('noisy', quote);
    const [text, data] = [await dod(`show ${id}`), await dod(`show ${id} --json`)];
    expect(text.stdout).toContain('> 清屏');
    expect((text.stdout + data.stdout).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
    expect(JSON.parse(data.stdout).diagnosis.findings[0].evidence[0].quote).toBe(quote);
  });

  it('approves only the plan that was meant, with the right role', async () => {
    const { id, planId } = await api.createPlannedIncident('search');
    const DOD_TOKEN = (await dod('token create oncall@example.com --role operator')).stdout.trim();
    expect(await dod(`approve ${id}`, { DOD_TOKEN })).toMatchObject(failure(/admin.*\n.*DOD_TOKEN/));
    expect(await dod(`approve ${id} --plan plan-old`)).toMatchObject(failure(/stale.*\n.*dod show/));
    expect((await dod(`approve ${id}`)).stdout).toMatch(
      new RegExp(`\\+ registry.lab/app:1.*Approved plan ${planId}`, 's'),
    );
    expect(await dod(`approve ${id}`)).toMatchObject(failure(/already approved/));
  });

  it('assigns, snoozes and escalates', async () => {
    const { id } = await api.createPlannedIncident('handed-over');
    expect((await json(`escalate ${id}`)).state).toBe('DOD_NOTIFIED');
    await json(`assign ${id} dev@example.com`);
    await json(`snooze ${id} 2h`);
    const { assignee, history } = await api.get(`/incidents/${id}`);
    expect([assignee, history.at(-1).reason]).toEqual(['dev@example.com', expect.stringContaining('for 2h')]);
  });

  it('rejects, acknowledges, resolves and closes', async () => {
    const { id } = await api.createPlannedIncident('ledger');
    const states = [];
    for (const verb of ['reject', 'ack', 'resolve', 'close']) states.push((await json(`${verb} ${id.slice(4)}`)).state);
    expect(states).toEqual(['DOD_NOTIFIED', 'DOD_NOTIFIED', 'RESOLVED', 'CLOSED']);
    expect((await json('incidents --all --search ledger')).items).toMatchObject([{ id }]);
  });

  it('says that the alerts of an old incident are gone', async () => {
    const id = await api.fire('archive');
    await dod(`close ${id}`);
    await api.system.store.query((db) => db.delete(alerts).where(eq(alerts.incidentId, id)));
    expect((await dod(`show ${id}`)).stdout).toContain('Its alerts are no longer stored.');
  });
});

describe('silences, the pause, tokens and dead letters', () => {
  it('silences by matchers or by incident', async () => {
    const id = await api.fire('batch');
    const made = await json('silence app=cart pod=~cart-.* --for 30m');
    expect(made.matchers).toHaveLength(2);
    expect(Date.parse(made.endsAt) - Date.parse(made.startsAt)).toBeCloseTo(1_800_000, -4);
    await dod(`silence ${id}`);
    await dod(`silence end ${made.id}`);
    expect((await json('silence list')).items).toMatchObject([{ incidentId: id }]);
  });

  it('silences several incidents until a local time, and names those that it could not', async () => {
    const ids = [await api.fire('reports'), await api.fire('exports')];
    const day = new Date(Date.now() + 2 * DAY_MS).toISOString().slice(0, 10);
    const inSingapore = { TZ: 'Asia/Singapore' };
    expect(await dod(`silence ${ids.join(' ')} INC-999 --until ${day}T18:00`, inSingapore)).toMatchObject({
      ...failure(/INC-999 was not silenced/),
      stdout: expect.stringContaining(`Silenced ${ids.join(', ')}.`),
    });
    await dod(`silence app=exports --until ${day}T18:00`, inSingapore);
    const ends = (await json('silence list')).items.slice(0, 3).map(({ endsAt }) => endsAt.slice(0, 16));
    expect(ends).toEqual(Array(3).fill(`${day}T10:00`));
    expect(await dod(`silence a=b --for 1h --until ${day}T18:00`)).toMatchObject(failure(/either --for or --until/));
  });

  it('asks for the number of the override to end', async () => {
    expect(await dod('oncall end shop')).toMatchObject(failure(/expected a whole number/));
  });

  it('pauses, and lifts the pause', async () => {
    await dod('pause --reason freeze');
    expect((await dod('pause status')).stdout).toMatch(/Paused by admin.*freeze/);
    expect((await json('pause lift')).paused).toBe(false);
  });

  it('revokes a token', async () => {
    const { id, token } = await json('token create wallboard --expires 1d');
    await dod(`token revoke ${id}`);
    expect((await dod('token list')).stdout).toMatch(/wallboard +viewer +admin +revoked/);
    expect(await dod('incidents', { DOD_TOKEN: token })).toMatchObject(failure(/revoked.*\n.*DOD_TOKEN/));
  });

  it('lists dead letters', async () => {
    expect(await json('dead-letters')).toEqual({ items: [], total: 0, next: null });
    expect(await dod('dead-letters replay 3')).toMatchObject(failure(/no dead letter 3/));
  });

  it('gives each dead letter one line, and replays them all', async () => {
    await api.system.bus.publish({ subject: alertReceivedTask.subject }, 'normal', [{}, {}]);
    await eventually(async () => expect((await json('dead-letters')).total).toBe(2));
    expect((await dod('dead-letters')).stdout).toMatch(/^ID.*\n1 .{1,250}\n2 .{1,250}\n2 of 2/);
    expect(await dod('dead-letters replay')).toMatchObject(failure(/ids to replay, or --all/));
    expect(await json('dead-letters replay --all')).toEqual({ items: [{ id: 1 }, { id: 2 }] });
  });
});

describe('finding the server', () => {
  it('says when no local server runs', async () => {
    expect(await runDod(['incidents'])).toMatchObject(failure(/dod up is not running/));
  });

  it('sends the local admin token to no other address', async () => {
    const seen = [];
    const other = createServer((request, response) => {
      seen.push(request.headers.authorization);
      response.end('Welcome');
    }).listen(0, '127.0.0.1');
    await once(other, 'listening');
    const DOD_URL = `http://127.0.0.1:${(other.address() as any).port}`;

    expect(await dod('incidents', { DOD_URL })).toMatchObject(failure(/Set DOD_TOKEN/));
    expect(await dod('incidents', { DOD_URL, DOD_TOKEN: 'mine' })).toMatchObject(failure(/Check DOD_URL/));
    expect(seen).toEqual(['Bearer mine']);
    await once(other.close(), 'close');
    expect(await dod('incidents', { DOD_URL, DOD_TOKEN: 'mine' })).toMatchObject(
      failure(/cannot be reached.*ECONNREFUSED/),
    );
    expect((await dod('incidents', { DOD_URL: `${api.system.url}/` })).code).toBe(0);
  });
});
