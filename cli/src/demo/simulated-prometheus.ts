// The demo's Prometheus: its HTTP API, over the simulated counters of the scenarios.
import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { parsePromql } from '@dod/metrics/promql';
import { errorMessage, groupBy } from '@dod/runtime';
import { evaluatePromql, type SimulatedCounter, toSeriesKey } from './evaluate-promql.ts';

const MAX_POINTS = 1000;

function runQuery(form: URLSearchParams, counters: SimulatedCounter[]): object {
  const expr = parsePromql(form.get('query') ?? '');
  if (!expr) throw new Error('the query is not PromQL');
  const time = form.get('time') ?? Date.now() / 1000;
  const [start, end] = [Number(form.get('start') ?? time), Number(form.get('end') ?? time)];
  const step = Number(form.get('step') ?? 1);
  const length = Math.floor((end - start) / step) + 1;
  if (!(length <= MAX_POINTS)) throw new Error(`a range may have at most ${MAX_POINTS} points`);
  const samples = Array.from({ length }, (_, index) => start + index * step).flatMap((at) =>
    evaluatePromql(expr, counters, at).map(({ labels, value }) => ({ labels, point: [at, String(value)] })),
  );
  const result = [...groupBy(samples, toSeriesKey).values()].map((same) => ({
    metric: same[0]?.labels,
    ...(form.has('step') ? { values: same.map(({ point }) => point) } : { value: same[0]?.point }),
  }));
  return { resultType: form.has('step') ? 'matrix' : 'vector', result };
}

/** Listens on loopback, and gives its address. `rules` has each alert's expression by its name. */
export async function startDemoPrometheus(
  counters: SimulatedCounter[],
  rules: Record<string, string>,
): Promise<string> {
  async function answer(request: IncomingMessage): Promise<unknown> {
    const { pathname } = new URL(request.url ?? '/', 'http://localhost');
    if (pathname === '/api/v1/label/__name__/values') return [...new Set(counters.map(({ name }) => name))];
    if (pathname === '/api/v1/rules')
      return { groups: [{ rules: Object.entries(rules).map(([name, query]) => ({ type: 'alerting', name, query })) }] };
    return runQuery(new URLSearchParams(await text(request)), counters);
  }
  const server = createServer((request, response) => {
    const send = (code: number, body: object): unknown =>
      response.writeHead(code, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    answer(request).then(
      (data) => send(200, { status: 'success', data }),
      (error: unknown) => send(400, { status: 'error', error: errorMessage(error) }),
    );
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
