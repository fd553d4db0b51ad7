// A real Prometheus on loopback, scraping an exporter that replays the last forty minutes in a few seconds.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { eventually } from '../harness/index.ts';

export const HISTORY_SECONDS = 2400;
const STEP_SECONDS = 30;

/** Each series, as it is written in the exposition format, and its value so many seconds into the history. */
export type MetricHistory = Record<string, (seconds: number) => number>;

/** Starts it on the data in `folder`, which is removed when it stops, and waits until `requireReady` passes. */
export async function launchPrometheus(folder: string, settings: object, requireReady: (url: string) => Promise<void>) {
  if (spawnSync('prometheus', ['--version']).error)
    throw new Error('Prometheus is not installed. On Debian: apt-get install prometheus');
  const file = join(folder, 'prometheus.yml');
  await writeFile(file, stringify(settings));
  const child = spawn('prometheus', [
    `--config.file=${file}`,
    `--storage.tsdb.path=${folder}`,
    '--web.listen-address=127.0.0.1:0',
  ]);
  const closed = once(child, 'close');
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (log += text));
  async function stop() {
    child.kill();
    await closed;
    await rm(folder, { recursive: true });
  }

  const url = await eventually(async () => {
    const [, address] = /msg="Listening on".* address=(\S+)/.exec(log) ?? [];
    if (!address) throw new Error(`Prometheus did not start:\n${log}`);
    await requireReady(`http://${address}`);
    return `http://${address}`;
  }, 55_000).catch(async (error) => {
    await stop();
    throw error;
  });
  return { url, stop };
}

export async function startPrometheus(history: MetricHistory, end: Date) {
  let seconds = 0;
  const exporter = createServer((_request, response) => {
    const at = Number(end) + (seconds - HISTORY_SECONDS) * 1000;
    const lines = Object.entries(history).map(([series, value]) => `${series} ${value(seconds)} ${at}\n`);
    response.writeHead(200, { 'content-type': 'text/plain; version=0.0.4' });
    response.end(
      seconds <= HISTORY_SECONDS ? `${lines.join('')}replayed_seconds ${seconds}\n` : `replayed_seconds ${seconds}\n`,
    );
    seconds += STEP_SECONDS;
  });
  await once(exporter.listen(0, '127.0.0.1'), 'listening');

  const folder = await mkdtemp(join(tmpdir(), 'dod-prometheus-'));
  const targets = [`127.0.0.1:${(exporter.address() as AddressInfo).port}`];
  const settings = {
    scrape_configs: [{ job_name: 'kubelet', scrape_interval: '150ms', static_configs: [{ targets }] }],
  };
  const stopExporter = () => exporter.close().closeAllConnections();
  const { url, stop } = await launchPrometheus(folder, settings, async (address) => {
    const answer: any = await (await fetch(`${address}/api/v1/query?query=replayed_seconds`)).json();
    if (!(answer.data.result[0]?.value[1] >= HISTORY_SECONDS)) throw new Error('Prometheus has not scraped it all');
  }).catch((error) => {
    stopExporter();
    throw error;
  });
  return { url, stop: () => stop().finally(stopExporter) };
}
