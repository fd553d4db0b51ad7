// A small system whose series, traces and logs are made up, with noise, for tests and benchmarks.
import { groupBy } from '@dod/runtime';
import { toOtlpJson } from '../otlp-spans.ts';
import type { CallGraphEdge, ServiceSeries, Span } from '../telemetry-types.ts';

export const ALERT_AT = Date.parse('2027-03-01T10:01:00Z') / 1000;
export const ONSET = ALERT_AT - 60;
export const NOW = ALERT_AT + 120;

const CALLEES: Record<string, string[]> = {
  web: ['search', 'orders'],
  search: ['prices'],
  orders: ['prices', 'stock', 'bank'],
  prices: [],
  stock: [],
  bank: [],
};
export const SERVICES = Object.keys(CALLEES);
export const CALLS = SERVICES.flatMap((caller) =>
  (CALLEES[caller] ?? []).map((callee): CallGraphEdge => [caller, callee]),
);

export interface PlantedFault {
  service: string;
  /** `wrong-value`: it returns early, and its caller gives up. `exception`: it logs an error too. */
  kind: 'cpu' | 'memory' | 'slow' | 'errors' | 'network' | 'surge' | 'pod' | 'wrong-value' | 'exception';
}

export function createRandom(seed: number): () => number {
  let state = seed * 7919 + 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function simulateSeries(
  fault: PlantedFault | undefined,
  { seed = 1, history = 3600, step = 30, hasLimits = true, hasPeers = true, onset = ONSET } = {},
): ServiceSeries[] {
  const random = createRandom(seed);
  const start = onset - history;
  const make = (
    measure: Omit<ServiceSeries, 'start' | 'step' | 'values'>,
    usual: number,
    faulty: number,
    noise = 0.3,
  ) => ({
    ...measure,
    start,
    step,
    values: Array.from({ length: Math.floor((NOW - start) / step) + 1 }, (_, index) => {
      const spike = measure.signal !== 'memory' && random() < 0.02 ? 4 : 1;
      return (start + index * step >= onset ? faulty : usual) * (1 + noise * (random() - 0.5)) * spike;
    }),
  });
  const has = (service: string, ...kinds: string[]): boolean =>
    fault?.service === service && kinds.includes(fault.kind);
  const below = (service: string): string[] => CALLEES[service] ?? [];
  const seen = (service: string, isFaulty: boolean): number =>
    served(service, isFaulty) + (isFaulty && has(service, 'network') ? 0.3 : 0.001);
  const served = (service: string, isFaulty: boolean): number =>
    below(service).reduce((sum, one) => sum + seen(one, isFaulty), 0.01) +
    (isFaulty && has(service, 'cpu', 'memory', 'slow', 'surge', 'pod') ? 0.2 : 0);
  const fails = (service: string): boolean => has(service, 'errors') || below(service).some(fails);

  return SERVICES.flatMap((service): ServiceSeries[] => {
    const [usual, faulty] = [served(service, false), served(service, true)];
    const [cores, bytes] = hasLimits ? [1, 1] : [0.5, 2 ** 30];
    return [
      make({ service, signal: 'traffic' }, 20, has(service, 'surge') ? 70 : 20),
      make({ service, signal: 'errors' }, 0.001, fails(service) ? 0.2 : 0.001),
      ...['a', 'b', 'c'].flatMap((letter) => {
        const pod = `${service}-${letter}`;
        const latency = has(service, 'pod') ? usual + (letter === 'b' ? 0.6 : 0) : faulty;
        const cpu = has(service, 'cpu', 'surge') ? 0.92 : has(service, 'memory') ? 0.5 : 0.15;
        const memory = has(service, 'memory') ? 0.93 : 0.3;
        return [
          make({ service, pod, signal: 'latency', statistic: 'mean' }, usual, latency),
          make({ service, pod, signal: 'cpu', unit: hasLimits ? 'share' : 'cores' }, 0.15 * cores, cpu * cores),
          make(
            { service, pod, signal: 'memory', unit: hasLimits ? 'share' : 'bytes' },
            0.3 * bytes,
            memory * bytes,
            0.02,
          ),
        ];
      }),
      ...(hasPeers ? below(service) : []).map((peer) =>
        make(
          { service, peer, side: 'client', signal: 'latency', statistic: 'mean' },
          seen(peer, false),
          seen(peer, true),
        ),
      ),
    ];
  });
}

/** Spans without kinds or statuses, and Java's log lines. Some steps depend on the request, as real ones do. */
export function simulateRequests(
  fault: PlantedFault | undefined,
  { seed = 1, count = 60 } = {},
): { traces: unknown; logs: Record<string, string> } {
  const random = createRandom(seed);
  const makeId = (digits: number): string =>
    Array.from({ length: digits }, () => Math.floor(random() * 16).toString(16)).join('');
  const spans: Span[] = [];
  const logs: Record<string, string> = {};

  function handle(
    service: string,
    traceId: string,
    parentId: string | undefined,
    start: number,
  ): { end: number; ok: boolean } {
    const kind = fault?.service === service && start >= ONSET ? fault.kind : undefined;
    const id = makeId(16);
    let time = start + 0.002 + 0.01 * random() + (kind === 'slow' || random() < 0.03 ? 0.4 : 0);
    const addSpan = (name: string, from: number, spanId: string, parent: string | undefined): void => {
      const span = { traceId, id: spanId, parentId: parent, service, name, start: from, duration: time - from };
      spans.push({ ...span, isClient: false, failed: false });
    };
    const log = (level: string, message: string): void => {
      const stamp = new Date(time * 1000).toISOString();
      logs[service] =
        `${logs[service] ?? ''}${stamp} ${stamp.slice(11, 23)} ${level} c.s.Handler#42 TraceID: ${traceId} SpanID: ${id} ${message}\n`;
    };

    log('INFO', `[handle][Begin][Customer: ${['ana', 'bo', 'chen', 'dee'][Math.floor(random() * 4)]}]`);
    if (random() < 0.3) addSpan('Cache.refresh', time, makeId(16), id);
    if (random() < 0.05) log('WARN', '[handle][Coupon has expired]');
    if (kind === 'exception') log('ERROR', '[handle] java.lang.IllegalStateException: no rate for this day');
    let ok = kind !== 'exception' && kind !== 'wrong-value';
    for (const callee of CALLEES[service] ?? []) {
      if (!ok || (service === 'web' && callee === 'search' && random() < 0.5)) continue;
      const [clientId, from] = [makeId(16), time];
      const answer = handle(callee, traceId, clientId, time + 0.001);
      const isDelayed = fault?.kind === 'network' && from >= ONSET && [service, callee].includes(fault.service);
      time = answer.end + (isDelayed ? 0.3 : 0.001);
      addSpan('HTTP GET', from, clientId, id);
      ok = answer.ok;
      if (!ok) log('ERROR', `[handle][The answer of ${callee} is not usable]`);
    }
    if (ok) log('INFO', '[handle][Success]');
    addSpan(`/api/v1/${service}/${makeId(6)}0`, start, id, parentId);
    return { end: time, ok };
  }

  for (let index = 0; index < count; index++) handle('web', makeId(32), undefined, ONSET - 90 + (240 * index) / count);
  return { traces: toOtlpJson(groupBy(spans, ({ service }) => service)), logs };
}
