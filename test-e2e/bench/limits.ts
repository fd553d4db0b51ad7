// What the worst webhook bodies cost `dod up`, and whether stalled uploads keep small webhooks out. Linux only.
import { once } from 'node:events';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { buildAlert, waitUntilStored } from './alert-storm.ts';
import { ownCpuMs, peakResidentMegabytes } from './process-usage.ts';
import { encodeWebhookRequest, pollUntil, startBenchServer, TOKEN } from './server.ts';

const MEBIBYTE = 2 ** 20;
const MAX_MEGABYTES = 400;

const listOf = (count: number, item: (index: number) => string) =>
  Array.from({ length: count }, (_, at) => item(at)).join();
const alertWith = (labels: number, name: number) =>
  `{"labels":{"alertname":"A${name}",${listOf(labels - 1, (at) => `"l${at}_${name}":"v"`)}}}`;

/** Bodies of at most 16 MiB, each with the status that it must get. The last three are just within the limits. */
const BODIES: [name: string, status: number, build: () => string | Buffer][] = [
  ['JSON 7,000,000 deep', 413, () => `{"alerts":${'['.repeat(7e6)}${']'.repeat(7e6)}}`],
  ['One alert with 800,000 labels', 413, () => `{"alerts":[${alertWith(800_000, 0)}]}`],
  ['5,000,000 empty objects', 413, () => `{"alerts":[${listOf(5e6, () => '{}')}]}`],
  ['8 GiB of spaces, as gzip', 413, () => Buffer.concat(Array(512).fill(gzipSync(' '.repeat(16 * MEBIBYTE))))],
  ['80 alerts with 10,000 labels each', 202, () => `{"alerts":[${listOf(80, (at) => alertWith(10_000, at))}]}`],
  [
    '490,000 objects, each with a key of its own',
    202,
    () => `{"alerts":[${alertWith(2, 0)}],"more":[${listOf(490_000, (at) => `{"key${at}":"value${at}"}`)}]}`,
  ],
  ['100,000 alerts', 202, () => `{"alerts":[${listOf(1e5, (at) => `{"labels":{"alertname":"A","n":"${at}"}}`)}]}`],
];

const server = await startBenchServer({});

async function post(body: string | Buffer): Promise<number> {
  const encoding = typeof body === 'string' ? 'identity' : 'gzip';
  const headers = { authorization: `Bearer ${TOKEN}`, 'content-encoding': encoding };
  const response = await fetch(`${server.url}/webhook/alertmanager`, { method: 'POST', headers, body: body as string });
  await response.text();
  return response.status;
}

/** Fails the benchmark, once all of it has run, unless the result is as wanted. */
function report(name: string, result: string, isAsWanted: boolean) {
  const megabytes = peakResidentMegabytes(server.pid);
  const isGood = isAsWanted && megabytes < MAX_MEGABYTES;
  console.log(`${name.padEnd(46)} ${result}; ${megabytes} MB at most${isGood ? '' : ' (FAILED)'}`);
  if (!isGood) process.exitCode = 1;
}

async function measureBody([name, wanted, build]: (typeof BODIES)[number]) {
  const body = build();
  const [started, cpu] = [performance.now(), ownCpuMs(server.pid)];
  const status = await post(body);
  const cost = `${Math.round(performance.now() - started)} ms, ${ownCpuMs(server.pid) - cpu} ms of CPU`;
  await waitUntilStored(server);
  report(name, `${status} in ${cost}`, status === wanted);
}

async function measureStalledUploads() {
  const { hostname, port } = new URL(server.url);
  const request = encodeWebhookRequest(' '.repeat(16 * MEBIBYTE));
  const started = performance.now();
  const sockets = Array.from({ length: 4 }, () => connect(Number(port), hostname));
  const answers = Promise.all(sockets.map(async (socket) => String(await once(socket, 'data')).split(' ')[1]));
  await Promise.all(sockets.map((socket) => new Promise((done) => socket.write(request.subarray(0, -1), done))));
  // They have filled the room for large bodies once another is turned away.
  const large = '{"alerts":[]}'.padEnd(2 * MEBIBYTE);
  await pollUntil(async () => (await post(large)) === 503, 500);

  let accepted = 0;
  for (let pod = 0; pod < 100; pod++)
    if ((await post(JSON.stringify({ alerts: [buildAlert('shop', 'cart', pod)] }))) === 202) accepted++;
  report('100 webhooks beside four stalled uploads', `${accepted} accepted`, accepted === 100);

  const statuses = await answers;
  const seconds = Math.round((performance.now() - started) / 1000);
  for (const socket of sockets) socket.destroy();
  const isFreed = statuses.every((status) => status === '503') && (await post(large)) === 202;
  report('Those uploads', `${statuses.join(', ')} after ${seconds} s`, isFreed);
}

try {
  for (const body of BODIES) {
    await measureBody(body);
    // The peak of memory is that of a process.
    await server.restart();
  }
  await measureStalledUploads();
} finally {
  await server.stop();
}
