// Thousands of pattern silences beside thousands of firing alerts: creating them, paging, and silencing incidents.
import { buildAlert, waitUntilDrained, waitUntilStored } from './alert-storm.ts';
import { processTreeCpuMs } from './process-usage.ts';
import { pollUntil, startBenchServer } from './server.ts';

const SILENCES = Number(process.argv[2] ?? 5000);
const ALERTS = SILENCES * 0.8;
const INCIDENTS = Math.min(500, ALERTS / 8);
const SAMPLE = 100;
const PAGES = 5;

const server = await startBenchServer({});

async function post(path: string, body: object) {
  const response = await fetch(`${server.url}/api/v1${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${server.access.adminToken}`, 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as any;
}

const silence = (n: number) => post('/silences', { matchers: [`pod=~"web${n}-.*"`], duration: '2h' });
const fire = (alerts: object[]) => server.post(JSON.stringify({ alerts }));

async function measure(name: string, work: () => Promise<unknown>) {
  const [started, cpu] = [performance.now(), processTreeCpuMs(server.pid)];
  await work();
  console.log(
    `${name}: ${Math.round(performance.now() - started)} ms, ${Math.round(processTreeCpuMs(server.pid) - cpu)} ms of CPU`,
  );
}

try {
  // Eight alerts to an incident. The silences cover half of the incidents, and none of the samples covers any.
  const workload = (n: number) => `${n < ALERTS / 8 ? 'web' : 'api'}${n + SAMPLE}`;
  await fire(Array.from({ length: ALERTS }, (_, n) => buildAlert('shop', workload(Math.floor(n / 8) * 2), n % 8)));
  await waitUntilStored(server);
  await waitUntilDrained(server);

  const createInTurn = (from: number) =>
    measure(`Creating silences ${from + 1} to ${from + SAMPLE}, one at a time`, async () => {
      for (let n = from; n < from + SAMPLE; n++) await silence(n);
    });
  await createInTurn(0);
  await measure(`Creating ${SILENCES - 2 * SAMPLE} more, ${SAMPLE} at a time`, async () => {
    for (let from = SAMPLE; from < SILENCES - SAMPLE; from += SAMPLE)
      await Promise.all(Array.from({ length: SAMPLE }, (_, n) => silence(from + n)));
  });
  await createInTurn(SILENCES - SAMPLE);

  for (let round = 1; round <= PAGES; round++) {
    await measure('One more silence, and a critical alert until its page is queued', async () => {
      const created = silence(SILENCES + round);
      await fire([buildAlert('pay', `ledger${round}`, 0, 'critical')]);
      const pages = `select count(distinct incident_id) from notifications where kind = 'page'`;
      await pollUntil(async () => (await server.number(pages)) >= round, 5);
      await created;
    });
  }

  await fire(Array.from({ length: INCIDENTS }, (_, n) => buildAlert('bulk', `job${n}`, 0)));
  await waitUntilStored(server);
  await waitUntilDrained(server);
  const ids = (await server.run(`select id from incidents where namespace = 'bulk'`)).rows.map(({ id }) => id);
  await measure(`Silencing ${ids.length} incidents`, () => post('/incidents/silence', { ids, duration: '1h' }));
  const silenced = await server.number(
    `select count(*) from incidents where namespace = 'bulk' and silenced_until is not null`,
  );
  if (silenced !== INCIDENTS) throw new Error(`Only ${silenced} of ${INCIDENTS} incidents are silenced.`);
} finally {
  await server.stop();
}
