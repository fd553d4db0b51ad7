import { createRedactor } from '@dod/observations';
import { groupBy, text } from '@dod/runtime';
import { describe, expect, it } from '@jest/globals';
import { findFaultyService } from './index.ts';
import { toOtlpJson } from './otlp-spans.ts';
import { ALERT_AT, CALLS, NOW, ONSET, SERVICES, simulateRequests, simulateSeries } from './testing/simulate.ts';

const toDate = (seconds) => new Date(seconds * 1000);
const diagnose = (recording, workloads, language) =>
  findFaultyService({
    language,
    now: toDate(NOW),
    alerts: [
      { labels: { alertname: 'Degraded', service: 'web' }, annotations: {}, startsAt: toDate(ALERT_AT).toISOString() },
    ],
    cluster: Promise.resolve(workloads && { workloads }),
    redact: createRedactor('key'),
    recording,
  });
const blame = async (recording) =>
  (await diagnose(recording)).findings.map(({ cause, resource }) => `${cause} ${resource.name}`);
const CALLED = SERVICES.filter((service) => service !== 'web');
const SEEDS = Array.from({ length: 10 }, (_, index) => index + 1);

describe('from series', () => {
  it.each([
    ['cpu', 'cpu-saturated'],
    ['memory', 'memory-pressure'],
    ['slow', 'service-slow'],
    ['errors', 'service-errors'],
    ['network', 'network-delay'],
    ['surge', 'traffic-surge'],
    ['pod', 'pod-degraded'],
  ])('finds a fault of kind %s in any service', async (kind, cause) => {
    for (const [seed, service] of CALLED.entries()) {
      expect(await blame({ series: simulateSeries({ service, kind }, { seed }) })).toEqual([`${cause} ${service}`]);
    }
  });

  it.each(['cpu', 'memory', 'slow'])('finds %s with five minutes of history, no limits and no calls', async (kind) => {
    for (const [seed, service] of CALLED.entries()) {
      const series = simulateSeries(
        { service, kind },
        { seed, history: 300, step: 15, hasLimits: false, hasPeers: false },
      );
      expect((await diagnose({ series })).findings[0].resource.name).toBe(service);
    }
  });

  it('finds trouble that began ten minutes before its alert', async () => {
    const series = simulateSeries({ service: 'bank', kind: 'slow' }, { onset: ALERT_AT - 600, history: 480 });
    expect((await diagnose({ series })).findings[0].rootCause.en).toMatch(/starts at bank.* at 09:51 UTC/);
  });

  it('says that nothing is abnormal in noise with spikes', async () => {
    const all = await Promise.all(SEEDS.map((seed) => diagnose({ series: simulateSeries(undefined, { seed }) })));
    const quiet = all.filter(({ findings }) => findings.length === 0);
    expect(quiet.length).toBeGreaterThanOrEqual(9);
    expect(quiet[0].ruledOut[0].en).toContain('any of 6 measured services');
  });

  it('does not call series normal that have no history', async () => {
    const { ruledOut, limitations } = await diagnose({ series: simulateSeries(undefined, { history: 0 }) });
    expect([ruledOut, limitations[0].en]).toEqual([[], expect.stringContaining('no history')]);
  });

  it('gives the call path, the deciding series, and quotes that are in their observations', async () => {
    const { findings, callPath, charts } = await diagnose({ series: simulateSeries({ service: 'bank', kind: 'cpu' }) });
    expect(callPath).toEqual(['web', 'orders', 'bank']);
    expect(findings[0].affects.map(({ name }) => name)).toEqual(['orders', 'web']);
    expect(charts.map(({ title }) => title)).toEqual(['bank: CPU use', 'web: mean latency']);
    expect(charts[0].onset).toBe(toDate(ONSET).toISOString());
    expect(findings[0].evidence[0].words).toMatch(/^bank-.: CPU use: usual=0.1/);
    for (const { observation, words } of findings[0].evidence) expect(observation.text()).toContain(words);
  });

  it('titles the charts in the language that is asked for', async () => {
    const { charts } = await diagnose({ series: simulateSeries({ service: 'bank', kind: 'cpu' }) }, undefined, 'zh-CN');
    expect(charts[1].title).toBe('web: 平均延迟');
  });

  it('still blames one of two services that call each other', async () => {
    const series = simulateSeries({ service: 'bank', kind: 'slow' });
    expect(await blame({ series, calls: [...CALLS, ['bank', 'orders']] })).toEqual(['service-slow bank']);
  });
});

describe('from traces and logs', () => {
  it.each([
    ['wrong-value', 'code-fault'],
    ['exception', 'code-fault'],
    ['network', 'network-delay'],
    ['slow', 'service-slow'],
  ])('finds a fault of kind %s in any service', async (kind, cause) => {
    for (const [seed, service] of CALLED.entries()) {
      expect(await blame(simulateRequests({ service, kind }, { seed }))).toEqual([`${cause} ${service}`]);
    }
  });

  it('finds a new exception in logs alone, and keeps its secret', async () => {
    const { logs } = simulateRequests({ service: 'bank', kind: 'exception' });
    logs.bank = logs.bank.replaceAll('this day', 'postgres://app:hunter2secret@db/x').replaceAll('\n', '\r\n');
    const { findings } = await diagnose({ logs, calls: CALLS });
    expect(findings[0].rootCause.en).toMatch(/^bank .*IllegalStateException/);
    expect(JSON.stringify(findings)).not.toContain('hunter2secret');
  });

  it('finds a wrong answer in logs alone, by the lines that its requests no longer reach', async () => {
    const blameLogs = (fault, seed) => blame({ logs: simulateRequests(fault, { seed }).logs, calls: CALLS });
    for (const [seed, service] of CALLED.entries()) {
      expect(await blameLogs({ service, kind: 'wrong-value' }, seed)).toEqual([`code-fault ${service}`]);
      expect(await blameLogs(undefined, seed)).toEqual([]);
    }
  });

  it('counts a change in the mix of what a callee gets against the caller that dropped the other calls', async () => {
    const blameDropping = (isMixSeen) => {
      const spans = Array.from({ length: 64 }, (_, index) => {
        const span = { traceId: `${index + 1}`, start: ONSET + 2 * (index - 32), duration: 0.01 };
        const [isCalled, isSearch] = [index % 6 === 4, index < 32 && index % 2 === 1];
        return [
          { ...span, id: '1', service: 'web', name: 'GET /' },
          (isCalled || isSearch) && { ...span, id: '2', parentId: '1', service: 'ads', name: 'List' },
          isSearch && isMixSeen && { ...span, id: '3', parentId: '2', service: 'ads', name: 'search' },
        ].filter(Boolean);
      });
      return blame({ traces: toOtlpJson(groupBy(spans.flat(), ({ service }) => service)) });
    };
    expect([await blameDropping(false), await blameDropping(true)]).toEqual([[], ['code-fault web']]);
  });

  it('finds nothing in steps that come and go with the requests', async () => {
    const all = await Promise.all(SEEDS.map((seed) => blame(simulateRequests(undefined, { seed }))));
    expect(all.flat().length).toBeLessThanOrEqual(1);
  });
});

describe('fixes', () => {
  const target = { kind: 'Deployment', namespace: 'shop', name: 'bank' };
  const pods = ['bank-a', 'bank-b', 'bank-c'];
  const bank = {
    resource: target,
    target,
    pods,
    readyPods: pods,
    services: [],
    calls: [],
    replicas: 3,
    isAutoscaled: false,
  };
  const rollout = (at) => ({ number: 7, previous: 6, at: toDate(at), change: text('changed the image', '修改了镜像') });

  it.each([
    ['errors', { rollout: rollout(ONSET - 40) }, [{ type: 'rollback', target, toRevision: 6 }]],
    ['errors', { rollout: rollout(ONSET - 3000) }, undefined],
    ['errors', { rollout: rollout(ONSET + 100) }, undefined],
    ['surge', {}, [{ type: 'scale', target, replicas: 6 }]],
    ['surge', { isAutoscaled: true }, undefined],
    ['surge', { isAutoscaled: undefined }, undefined],
    ['pod', {}, [{ type: 'delete_pod', target: { kind: 'Pod', namespace: 'shop', name: 'bank-b' } }]],
    ['pod', { readyPods: ['bank-b'] }, undefined],
    ['pod', { target: { ...target, kind: 'StatefulSet' } }, undefined],
  ])('are offered only where they are safe: %s %j', async (kind, facts, fix) => {
    const { findings } = await diagnose({ series: simulateSeries({ service: 'bank', kind }) }, [{ ...bank, ...facts }]);
    expect([findings[0].resource, findings[0].fix]).toEqual([target, fix]);
  });
});

it.each([
  [{ series: [{ signal: 'speed', service: 'a', start: 1, step: 1, values: [] }] }, 'series.0.signal'],
  [{ series: [{ signal: 'cpu', service: 'a', start: NOW * 1000, step: 1, values: [] }] }, 'Unix seconds'],
  [{ calls: [['a']] }, 'calls.0'],
  [{ traces: { data: [] } }, 'OTLP'],
])('refuses a recording that it would misread: %j', async (recording, message) => {
  await expect(diagnose(recording)).rejects.toThrow(message);
});
