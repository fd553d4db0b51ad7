// Times the search for a faulty service: on a real Prometheus with 200 services, and from a recording of 10 MB.
import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as simulation from '../../packages/metrics/src/services/testing/simulate.ts';
import { DOD } from '../harness/dod-command.ts';
import { startBackfilledPrometheus } from '../lab/backfilled-prometheus.ts';
import { EXPORTERS, exportHistory, stepUp } from '../prometheus/service-histories.ts';

const SERVICES = 200;
const FAULTY = 150;
const RUNS = 5;
const folder = await mkdtemp(join(tmpdir(), 'dod-bench-'));
const usage = join(folder, 'usage.cjs');
await writeFile(usage, "process.on('exit', () => process.stderr.write(JSON.stringify(process.resourceUsage())));");

/** The whole command is timed, with the start of Node. */
async function measure(title: string, args: string[], expected: string): Promise<void> {
  const runs: { ms: number; cpuMs: number; megabytes: number }[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    const command = ['--require', usage, DOD, 'diagnose', '--json', ...args];
    const { stdout, stderr } = await promisify(execFile)(process.execPath, command, { env: { HOME: folder } });
    const ms = performance.now() - start;
    const { findings, limitations } = JSON.parse(stdout);
    const blamed = findings[0]?.resource.name;
    if (blamed !== expected) throw new Error(`${title}: ${blamed} was blamed, and not ${expected}. ${limitations}`);
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(stderr);
    runs.push({ ms, cpuMs: (userCPUTime + systemCPUTime) / 1000, megabytes: maxRSS / 1000 });
  }
  const median = (key: 'ms' | 'cpuMs' | 'megabytes'): number =>
    Math.round(runs.map((one) => one[key]).sort((one, other) => one - other)[RUNS >> 1] ?? 0);
  console.log(`${title}: ${median('ms')} ms, ${median('cpuMs')} ms of CPU, ${median('megabytes')} MB`);
}

async function measureRecording(title: string, telemetry: object): Promise<void> {
  const toTime = (seconds: number): Date => new Date(seconds * 1000);
  const alerts = [{ labels: { alertname: 'Degraded', service: 'web' }, startsAt: toTime(simulation.ALERT_AT) }];
  const json = JSON.stringify({ capturedAt: toTime(simulation.NOW), alerts, ...telemetry });
  const file = join(folder, 'recording.json');
  await writeFile(file, json);
  await measure(`${title}, ${(json.length / 1e6).toFixed(1)} MB`, ['--from', file], 'bank');
}

/** Each service has two pods and calls three others, in a tree. */
async function measureLive(): Promise<void> {
  const waitsForFault = (index: number, at = FAULTY): boolean =>
    at === index || (at > 0 && waitsForFault(index, Math.floor((at - 1) / 3)));
  const latencyOf = (index: number) => stepUp(0.02, waitsForFault(index) ? 0.4 : 0.02);
  const histories = Array.from({ length: SERVICES * 2 }, (_, position) => {
    const index = position >> 1;
    const callees = [1, 2, 3].map((offset) => index * 3 + offset).filter((callee) => callee < SERVICES);
    return exportHistory(EXPORTERS.istio, {
      namespace: 'shop',
      name: `app${index}`,
      pod: `app${index}-${position % 2}`,
      latency: latencyOf(index),
      errors: stepUp(0.001),
      calls: Object.fromEntries(callees.map((callee) => [`app${callee}`, latencyOf(callee)])),
    });
  });
  const rate = (part: string): string =>
    `sum by (destination_workload) (rate(istio_request_duration_milliseconds_${part}{reporter="destination", destination_workload="app0"}[2m]))`;
  const rules = [{ alert: 'HighLatency', expr: `${rate('sum')} / ${rate('count')} > 100` }];
  const prometheus = await startBackfilledPrometheus(
    histories,
    [{ name: 'shop', rules }],
    Math.floor(Date.now() / 1000),
  );
  try {
    const config = join(folder, 'dod.yaml');
    await writeFile(config, JSON.stringify({ prometheus: { url: prometheus.url } }));
    await measure(`Prometheus with ${SERVICES} services`, ['HighLatency', '--config', config], `app${FAULTY}`);
  } finally {
    await prometheus.stop();
  }
}

try {
  const fault = { service: 'bank', kind: 'exception' } as const;
  await measureRecording('Traces and logs', simulation.simulateRequests(fault, { count: 2000 }));
  const series = simulation.simulateSeries({ ...fault, kind: 'cpu' }, { history: 7000, step: 1 });
  await measureRecording('Series', { series });
  await measureLive();
} finally {
  await rm(folder, { recursive: true });
}
