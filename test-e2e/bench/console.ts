// Each list, filter, search and page of the API, with 1,000,000 alerts and 100,000 incidents stored.
import { loadavg } from 'node:os';
import { pollUntil, startBenchServer } from './server.ts';

const REQUESTS = 40;
const OPEN_INCIDENTS = 500;
const PATHS = [
  '/overview',
  '/overview?window=30d',
  '/stats',
  '/incidents',
  '/incidents?state=open',
  '/incidents?state=closed&severity=critical&team=team-7',
  '/incidents?after=50000',
  '/incidents?label=deployment=service-1234',
  '/incidents?label=job=kube-state-metrics',
  '/incidents?label=pod=service-1234-7',
  '/incidents?q=service-1234-7',
  '/incidents?q=crashloop',
  '/incidents?q=service-1234 latency',
  '/incidents?q=nothing-has-this',
  '/incidents/50000',
  '/incidents/50000/postmortem',
  '/alerts',
  '/alerts?status=firing',
  '/alerts?status=resolved&severity=critical&after=500000',
  '/alerts?fingerprint=000000000007a120',
  '/alerts?incidentId=50000',
  '/audit',
  '/audit?actor=team-7@example.com',
  '/audit?action=incident.ack',
];

const target = await startBenchServer({});
try {
  await target.seed('console-seed.sql', 100_000);
  // The console indexes the alerts of closed incidents as it starts.
  await target.restart();
  const unindexed = 'select count(*) from incident_words where alert_words is null';
  await pollUntil(async () => (await target.number(unindexed)) <= OPEN_INCIDENTS, 1000);
  await target.run('vacuum analyze incident_words');
  const row = (path: string, ...cells: string[]) =>
    console.log(path.padEnd(58), ...cells.map((cell) => cell.padStart(7)));
  row(`ms, of ${REQUESTS} requests`, 'first', 'p50', 'p95');
  for (const path of PATHS) {
    const times: number[] = [];
    while (times.length < REQUESTS) {
      const started = performance.now();
      const response = await target.get(path);
      const body = await response.text();
      if (!response.ok) throw new Error(`${path}: ${body}`);
      times.push(performance.now() - started);
    }
    const sorted = times.toSorted((one, other) => one - other);
    row(path, ...[times[0]!, sorted[REQUESTS * 0.5 - 1]!, sorted[REQUESTS * 0.95 - 1]!].map((ms) => ms.toFixed(0)));
  }
  console.log(`Load average: ${loadavg()[0]!.toFixed(1)}`);
} finally {
  await target.stop();
}
