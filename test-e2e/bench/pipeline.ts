// How fast alerts cross `dod up`, with one webhook to notify. An alert counts once it is correlated and in Postgres.
// npm run bench [-- PART...] runs the named parts, or all but the soak. Linux only.
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { startAlertmanager } from '../lab/alertmanager.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';
import { startWebhookReceiver } from '../stand-ins/webhook-receiver.ts';
import {
  type AlertStorm,
  buildAlert,
  encodeWebhooks,
  sendStormToAlertmanager,
  sendStormToDod,
  waitUntilDrained,
  waitUntilStored,
} from './alert-storm.ts';
import { sendRequests } from './load-generator.ts';
import { processTreeCpuMs, residentMegabytes } from './process-usage.ts';
import { type BenchServer, pollUntil, startBenchServer } from './server.ts';

const BATCHED: AlertStorm = { namespace: 'batched', alerts: 100_000, perPost: 100, perIncident: 100, connections: 8 };
const SINGLE: AlertStorm = { ...BATCHED, namespace: 'single', alerts: 30_000, perPost: 1, connections: 32 };
const FULL: AlertStorm = { ...BATCHED, namespace: 'full', isFull: true };
const ONE_PER_INCIDENT: AlertStorm = { ...BATCHED, namespace: 'apart', alerts: 5000, perIncident: 1 };
const WARM_UP: AlertStorm = { ...BATCHED, namespace: 'warm', alerts: 10_000 };
const SOAK = { minutes: 10, alertsPerSecond: 200 };

const report = (what: string, figure: string) => console.log(`${what.padEnd(54)} ${figure}`);
const whole = (count: number) => Math.round(count).toLocaleString('en');
const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
const percent = (part: number, all: number) => `${Math.round((100 * part) / all)}%`;

function quantile(values: number[], share: number): number {
  return values.toSorted((one, other) => one - other)[Math.ceil(share * values.length) - 1]!;
}
const spread = (times: number[]) => `${whole(quantile(times, 0.5))} ms median, ${whole(quantile(times, 0.99))} ms p99`;

async function withBenchServer<T>(work: (target: BenchServer) => Promise<T>, env?: Record<string, string>): Promise<T> {
  const target = await startBenchServer({ webhooks: [receiver.webhook] }, env);
  return work(target).finally(() => target.stop());
}

/** Reports a storm, beside another rate if one is given, and returns its own. */
async function measure(target: BenchServer, what: string, storm: AlertStorm, beside?: [name: string, rate: number]) {
  const { rate, drainMs, cpuMs, nodeCpuMs } = await sendStormToDod(target, storm);
  const share = beside ? `, ${percent(rate, beside[1])} of ${beside[0]} ${whole(beside[1])}` : '';
  const cost = `${whole((1000 * cpuMs) / storm.alerts)} µs of CPU an alert, ${percent(nodeCpuMs, cpuMs)} in Node`;
  report(what, `${whole(rate)}/s${share}; queues empty ${seconds(drainMs)} later; ${cost}`);
  return rate;
}

/** Measures Alertmanager as a baseline. It notifies nobody, and keeps the alerts in memory. */
async function measureAlertmanager(storm: AlertStorm): Promise<[string, number]> {
  const alertmanager = await startAlertmanager({ route: { receiver: 'nobody' }, receivers: [{ name: 'nobody' }] });
  try {
    await sendStormToAlertmanager(alertmanager.url, WARM_UP);
    return ["Alertmanager's", await sendStormToAlertmanager(alertmanager.url, storm)];
  } finally {
    await alertmanager.stop();
  }
}

async function storms() {
  const [batched, single, full] = [
    await measureAlertmanager(BATCHED),
    await measureAlertmanager(SINGLE),
    await measureAlertmanager(FULL),
  ];
  await withBenchServer(async (target) => {
    await sendStormToDod(target, WARM_UP);
    const rate = await measure(target, '100,000 new alerts, 100 a POST, 100 an incident', BATCHED, batched);
    await measure(target, 'The same again, as repeats', BATCHED, ["new alerts'", rate]);
    await measure(target, '30,000 new alerts, one a POST, 32 connections', SINGLE, single);
    await measure(target, '100,000 new alerts, 100 a POST, each twice the size', FULL, full);
    await measure(target, '5,000 new alerts, 100 a POST, one an incident', ONE_PER_INCIDENT);
  });
}

/** Posts a critical alert, and gives the milliseconds until the first message about it of each wanted sort. */
async function timeMessages(target: BenchServer, namespace: string, ...sorts: ((message: any) => unknown)[]) {
  const times: number[] = [];
  const started = performance.now();
  receiver.answerWith((message) => {
    for (const [index, wanted] of sorts.entries())
      if (message.namespace === namespace && wanted(message)) times[index] ??= performance.now() - started;
    return 204;
  });
  await target.post(JSON.stringify({ alerts: [buildAlert(namespace, 'cart', 0, 'critical')] }));
  await pollUntil(() => sorts.every((_, index) => index in times));
  return times;
}
const isPage = (message: any) => message.kind === 'page';

async function latency() {
  const cluster = await startKubernetes();
  const [toPage, toPlan]: [number[], number[]] = [[], []];
  await withBenchServer(
    async (target) => {
      for (let index = 0; index < 100; index++) {
        const namespace = `idle${index}`;
        cluster.badRollout({ namespace, name: 'cart' });
        const [paged, planned] = await timeMessages(target, namespace, isPage, (message) => message.plan);
        toPage.push(paged!);
        toPlan.push(planned!);
        cluster.remove('Deployment', namespace, 'cart');
        await sleep(100);
      }
    },
    { KUBECONFIG: cluster.kubeconfig },
  ).finally(() => cluster.stop());
  report('Webhook to page, idle', spread(toPage));
  report('Webhook to the card with the plan, idle, API stand-in', spread(toPlan));
}

/** Correlate is held at a lock until all the others wait in the stream. */
const backlog = () =>
  withBenchServer(async (target) => {
    await target.run('begin; lock table alerts');
    await sendRequests(target.url, encodeWebhooks(BATCHED), BATCHED.connections);
    await target.run('commit');
    const [paged] = await timeMessages(target, 'urgent', isPage);
    const waiting = BATCHED.alerts - (await target.number("select count(*) from alerts where severity = 'warning'"));
    report('A critical alert behind 100,000 others', `paged in ${whole(paged!)} ms; ${whole(waiting)} still waited`);
  });

async function stored() {
  const storm = { ...BATCHED, alerts: 50_000 };
  const empty = await withBenchServer(async (target) => {
    await sendStormToDod(target, WARM_UP);
    return (await sendStormToDod(target, storm)).rate;
  });
  await withBenchServer(async (target) => {
    await target.seed('console-seed.sql', 100_000);
    await target.run('vacuum analyze');
    report('Warm start, with 1,000,000 alerts stored', seconds(await target.restart()));
    await sendStormToDod(target, WARM_UP);
    await measure(target, '50,000 new alerts, with 1,000,000 stored', storm, ["an empty database's", empty]);
  });
}

const start = () =>
  withBenchServer(async (target) => {
    const times = [await target.restart(), await target.restart(), await target.restart()];
    report('Warm start, median of three', seconds(quantile(times, 0.5)));
    const ready = residentMegabytes(target.pid);
    await sleep(2000);
    const before = processTreeCpuMs(target.pid);
    await sleep(10_000);
    report('Memory of the Node process', `${ready} MB when ready, ${residentMegabytes(target.pid)} MB after 12 s idle`);
    report('Idle CPU, with Postgres and NATS', `${percent(processTreeCpuMs(target.pid) - before, 10_000)} of a core`);
  });

/** Each second brings new incidents, and repeats the alerts of the second before. */
const soak = () =>
  withBenchServer(async (target) => {
    const { minutes, alertsPerSecond } = SOAK;
    const at = (second: number) => encodeWebhooks({ ...BATCHED, namespace: `soak${second}`, alerts: alertsPerSecond });
    const samples: number[] = [];
    for (let second = 1; second <= 60 * minutes; second++) {
      await Promise.all([sendRequests(target.url, [...at(second - 1), ...at(second)], 1), sleep(1000)]);
      samples.push(residentMegabytes(target.pid));
    }
    await waitUntilStored(target);
    await waitUntilDrained(target);
    const medians = Array.from({ length: minutes }, (_, at) => quantile(samples.slice(60 * at, 60 * (at + 1)), 0.5));
    report(`Memory by minute, ${alertsPerSecond} new and as many repeats a second`, `${medians.join(', ')} MB`);
  });

const USUAL = { storms, latency, backlog, stored, start };
const PARTS: Record<string, () => Promise<void>> = { ...USUAL, soak };
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part "${unknown}". The parts are ${Object.keys(PARTS).join(', ')}.`);

console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}`);
const receiver = await startWebhookReceiver();
try {
  for (const name of asked.length > 0 ? asked : Object.keys(USUAL)) await PARTS[name]!();
} finally {
  await receiver.stop();
}
