// A real Alertmanager, alone and on loopback.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually } from '@dod/servers/testing';
import { stringify } from 'yaml';

export async function startAlertmanager(config: object) {
  const program = ['prometheus-alertmanager', 'alertmanager'].find((name) => !spawnSync(name, ['--version']).error);
  if (!program) throw new Error('Alertmanager is not installed. On Debian: apt-get install prometheus-alertmanager');
  const folder = await mkdtemp(join(tmpdir(), 'dod-alertmanager-'));
  const file = join(folder, 'alertmanager.yml');
  await writeFile(file, stringify(config));
  const alone = ['--web.listen-address=127.0.0.1:0', '--cluster.listen-address='];
  const child = spawn(program, [`--config.file=${file}`, `--storage.path=${folder}`, ...alone]);
  const closed = once(child, 'close');
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (log += text));
  const address = await eventually(() => {
    const [, listening] = /msg="Listening on" address=(\S+)/.exec(log) ?? [];
    if (!listening) throw new Error(`Alertmanager did not start:\n${log}`);
    return listening;
  });

  /** Posts alerts as Prometheus does. */
  async function post(alerts: object[]) {
    const response = await fetch(`http://${address}/api/v2/alerts`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(alerts),
    });
    if (!response.ok) throw new Error(`Alertmanager refused the alerts: ${await response.text()}`);
  }

  return {
    url: `http://${address}`,
    pid: child.pid!,
    fire: (...labelSets: Record<string, string>[]) => post(labelSets.map((labels) => ({ labels }))),
    resolve: (...labelSets: Record<string, string>[]) =>
      post(labelSets.map((labels) => ({ labels, endsAt: new Date() }))),
    async stop() {
      child.kill();
      await closed;
      await rm(folder, { recursive: true });
    },
  };
}
