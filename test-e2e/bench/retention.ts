// Critical alerts while retention deletes a long history: how long each waits for its page, and how long the deletion takes.
// npm run bench:retention -- [INCIDENTS]
import { loadavg } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildAlert } from './alert-storm.ts';
import { processTreeCpuMs } from './process-usage.ts';
import { pollUntil, startBenchServer } from './server.ts';

const INCIDENTS = Number(process.argv[2] ?? 100_000);
const IDLE_PAGES = 20;
const PAUSE_MS = 250;
const STALLED_MS = 120_000;
const RETENTION = { incidents: '1d', deliveries: '1d', runs: '1d', observations: '1d', silences: '1d' };
/** With an hour to spare, since an incident's last history entry comes after its end and also holds it. */
const ENDED = "from incidents where ended_at < now() - interval '25 hours'";

const server = await startBenchServer({});
let pageCount = 0;

/** From the webhook of a new critical alert until its page is queued. */
async function timePage() {
  const namespace = `pay-${pageCount++}`;
  const after = await server.number('select coalesce(max(id), 0) from notifications');
  const started = performance.now();
  await server.post(JSON.stringify({ alerts: [buildAlert(namespace, 'ledger', 0, 'critical')] }));
  const pages = `select count(*) from notifications join incidents on incidents.id = incident_id
    where notifications.id > ${after} and kind = 'page' and namespace = '${namespace}'`;
  await pollUntil(() => server.number(pages), 5);
  const ms = performance.now() - started;
  await sleep(PAUSE_MS);
  return ms;
}

function printPageTimes(when: string, times: number[]) {
  const sorted = times.toSorted((one, other) => one - other).map(Math.round);
  console.log(`${times.length} pages ${when}: ${sorted[times.length >> 1]} ms median, ${sorted.at(-1)} ms at most`);
}

try {
  await server.seed('console-seed.sql', INCIDENTS);
  // What falls due after the sweep has begun waits for the next one.
  const lastDue = await server.number(`select coalesce(max(number), 0) ${ENDED}`);
  const due = await server.number(`select count(*) from incidents where number <= ${lastDue}`);
  const idle: number[] = [];
  while (idle.length < IDLE_PAGES) idle.push(await timePage());
  printPageTimes('before the deletion', idle);

  await server.restart({ retention: RETENTION });
  const [started, cpu] = [performance.now(), processTreeCpuMs(server.pid)];
  // Alerts go before their incidents, and the lowest numbers go first, so this moves for as long as the sweep does.
  const readProgress = () =>
    server.number('select (select min(number) from incidents) + (select coalesce(min(id), 0) from alerts)');
  const during: number[] = [];
  let latest = { progress: 0, at: started };
  do {
    during.push(await timePage());
    const progress = await readProgress();
    if (progress !== latest.progress) latest = { progress, at: performance.now() };
    if (performance.now() - latest.at > STALLED_MS) throw new Error('The deletion has stopped before its end.');
  } while (await server.number(`select count(*) from incidents where number = ${lastDue}`));
  const [seconds, cpuSeconds] = [performance.now() - started, processTreeCpuMs(server.pid) - cpu].map((ms) =>
    (ms / 1000).toFixed(1),
  );
  const left = await server.number(`select count(*) ${ENDED} and number <= ${lastDue}`);
  if (left > 0) throw new Error(`${left} of ${due} incidents were not deleted.`);
  printPageTimes('during the deletion', during);
  console.log(`Deleting ${due} incidents and their ${due * 10} alerts: ${seconds} s, ${cpuSeconds} s of CPU`);
  console.log(`Load average: ${loadavg()[0]!.toFixed(1)}`);
} finally {
  await server.stop();
}
