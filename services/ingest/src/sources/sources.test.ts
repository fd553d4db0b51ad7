import { alertEventSchema } from '@dod/alerts';
import { createRedactor } from '@dod/observations';
import { describe, expect, it } from '@jest/globals';
import { createAlertBatchReader } from '../alert-batch-reader.ts';
import { createSeverityReader } from '../severity-reader.ts';
import { alertmanagerSource } from './alertmanager.ts';
import { genericSource } from './generic.ts';
import { grafanaSource } from './grafana.ts';

const now = new Date('2027-01-15T09:00:00Z');
const readBatch = createAlertBatchReader(() => now);
const tools = {
  redact: createRedactor('key'),
  readSeverity: createSeverityReader({ 'Wake-Me': 'critical' }),
};

async function read(source, body, query = {}) {
  const context = { source: source.name, cluster: '', lowestSeverity: 'info' as const, ...tools, ...query };
  const parsed = await readBatch(source.open(JSON.parse(JSON.stringify(body))), context);
  alertEventSchema.array().parse(parsed.alerts);
  return parsed;
}
const one = async (source, body, query = {}) => (await read(source, body, query)).alerts[0]!;
const alert = (fields, query = {}) =>
  one(alertmanagerSource, { alerts: [{ labels: { alertname: 'A' }, ...fields }] }, query);

describe('alertmanager', () => {
  it("acts on each alert's own status, and orders them", async () => {
    const labels = { alertname: 'HighErrorRate', service: 'checkout', severity: 'critical' };
    const startsAt = '2027-01-15T16:00:00.123456789+08:00';
    const alerts = [
      { status: 'firing', labels, startsAt, endsAt: '0001-01-01T00:00:00Z' },
      { status: 'resolved', labels, startsAt, endsAt: '2027-01-15T08:30:00Z', fingerprint: 'given' },
    ];
    const { alerts: notices } = await read(alertmanagerSource, { status: 'firing', alerts });
    expect(notices).toMatchObject([
      {
        status: 'firing',
        fingerprint: '7d2d332feada5c59',
        startsAt: Date.parse('2027-01-15T08:00:00.123Z'),
        endsAt: null,
      },
      { status: 'resolved', fingerprint: 'given', endsAt: Date.parse('2027-01-15T08:30:00Z') },
    ]);
    expect(notices[1]!.receivedAt).toBeGreaterThan(notices[0]!.receivedAt);
    expect((await alert({})).receivedAt).toBeGreaterThan(notices[1]!.receivedAt);
  });

  it.each([
    [{ severity: 'P1' }, 'critical'],
    [{ severity: ' Critical ' }, 'critical'],
    [{ severity: 'SEV-1' }, 'critical'],
    [{ severity: '严重' }, 'critical'],
    [{ severity: 'wake me' }, 'critical'],
    [{ severity: 'odd', Priority: 'page' }, 'critical'],
    [{ level: '提示' }, 'info'],
    [{ severity: 'none' }, 'info'],
    [{ severity: 'constructor' }, 'warning'],
    [{ alertname: 'A' }, 'warning'],
  ])('reads %j as %s', async (labels, severity) => {
    expect((await alert({ labels })).severity).toBe(severity);
  });

  it('repairs odd labels', async () => {
    const labels = JSON.parse('{"__proto__":"x","n":5,"b":true,"z":null,"o":{"a":1},"k\\u0000":"a\\u0000\\ud800"}');
    const result = await alert({ labels, annotations: 7, generatorURL: 'javascript:alert(1)' });
    expect(result.labels).toEqual({ ['__proto__']: 'x', n: '5', b: 'true', o: '{"a":1}', k: 'a\ufffd' });
    expect(result).toMatchObject({ annotations: {}, url: '', name: expect.stringContaining('n=5') });
  });

  it.each(['soon', '0001-01-01T00:00:00Z', '9999-12-31T00:00:00Z', '2027-13-45T00:00:00Z', '', 1e300, -1, {}])(
    'takes %j for no time',
    async (startsAt) => {
      expect((await alert({ startsAt })).startsAt).toBeNull();
    },
  );

  it.each(['汉', '\u0001', '😀'])('keeps a huge alert of %j small, and keeps what matters', async (character) => {
    const huge = character.repeat(20_000);
    const many = (value) =>
      Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`l${n}`, n < 50 ? huge : value]));
    const result = await alert({
      labels: { ...many(character.repeat(50)), alertname: huge, cluster: huge, namespace: 'shop' },
      annotations: { ...many(character.repeat(500)), summary: 'Down' },
      fingerprint: huge,
      generatorURL: `http://prom.example.com/${huge}`,
    });
    expect(Buffer.byteLength(JSON.stringify(result))).toBeLessThan(64_000);
    expect(result).toMatchObject({ labels: { namespace: 'shop' }, annotations: { summary: 'Down' } });
    expect(result.fingerprint).toMatch(/^[\da-f]{16}$/);
    expect(result.name.isWellFormed() && result.name.length <= 200 && result.cluster.length <= 100).toBe(true);
  });

  it('fingerprints before it redacts', async () => {
    const result = await alert({
      labels: { alertname: 'A', password: 'hunter2' },
      generatorURL: 'http://u:hunter2@prom',
    });
    expect(JSON.stringify(result)).not.toContain('hunter2');
    expect((await alert({ labels: result.labels })).fingerprint).not.toBe(result.fingerprint);
  });
});

describe('grafana', () => {
  it('does not pass off a failed query as the problem itself', async () => {
    const labels = { alertname: 'DatasourceNoData', rulename: 'Checkout', severity: 'critical' };
    const body = { alerts: [{ labels, annotations: { summary: 'Checkout is down' }, values: null }] };
    expect(await one(grafanaSource, body, { lowestSeverity: 'critical' })).toMatchObject({
      severity: 'warning',
      annotations: { summary: 'Grafana got no data for the rule Checkout', rule_summary: 'Checkout is down' },
    });
  });

  it('wakes nobody for the test button', async () => {
    const labels = { alertname: 'TestAlert', instance: 'Grafana' };
    expect((await one(grafanaSource, { alerts: [{ labels }] })).severity).toBe('info');
  });

  it('follows a legacy rule through its states', async () => {
    const rule = {
      ruleId: 12,
      ruleName: 'Slow',
      tags: { severity: 'P1' },
      evalMatches: [{ metric: 'p99', value: 2.4 }],
    };
    const [firing, noData, ok, pending] = await Promise.all(
      ['alerting', 'no_data', 'ok', 'pending'].map((state) => one(grafanaSource, { ...rule, state })),
    );
    expect(firing).toMatchObject({
      name: 'Slow',
      status: 'firing',
      severity: 'critical',
      annotations: { values: 'p99=2.4' },
    });
    expect(noData).toMatchObject({ status: 'firing', severity: 'warning', fingerprint: firing!.fingerprint });
    expect(ok).toMatchObject({ status: 'resolved', fingerprint: firing!.fingerprint });
    expect(pending).toBeUndefined();
  });
});

describe('generic', () => {
  const disk = { title: 'Disk full', message: '97%', severity: 'high', host: 'db-1', tags: ['env:prod'] };

  it.each([[disk], [[disk]], [{ alerts: [disk] }]])('reads %j', async (body) => {
    expect(await one(genericSource, body)).toMatchObject({
      name: 'Disk full',
      severity: 'critical',
      labels: { host: 'db-1', env: 'prod' },
      annotations: { description: '97%' },
      startsAt: null,
    });
  });

  it('matches a resolve that leaves out the severity and the message', async () => {
    const resolve = await one(genericSource, {
      title: 'Disk full',
      host: 'db-1',
      labels: { env: 'prod' },
      status: 'OK',
    });
    expect(resolve).toMatchObject({ status: 'resolved', fingerprint: (await one(genericSource, disk)).fingerprint });
  });
});
