// How long the whole of `dod diagnose` takes, and its peak memory, on a large namespace, cluster and recording.

import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { handleKubeApiRequest, type KubeObjectStore, pluralizeKind } from '@dod/simulator';
import { runDod } from '../harness/dod-command.ts';
import { buildLargeNamespace, buildLargeRecording } from './scale-objects.ts';

const RUNS = Number(process.argv[2] ?? 5);
const folder = mkdtempSync(join(tmpdir(), 'dod-scale-'));
const probe = join(folder, 'peak.cjs');
// The kernel's own figure, in kilobytes, would include the memory of this process at the fork.
writeFileSync(
  probe,
  `process.on('exit', () => console.error(process.platform === 'linux'
    ? /VmHWM:\\s*(\\d+)/.exec(require('fs').readFileSync('/proc/self/status', 'utf8'))[1] : process.resourceUsage().maxRSS));`,
);

async function measure(what: string, args: string[], faults: number, env = {}) {
  const runs: { ms: number; mb: number }[] = [];
  while (runs.length <= RUNS) {
    const started = performance.now();
    const { stdout, stderr } = await runDod(['diagnose', '--json', ...args], {
      env: { ...env, NODE_OPTIONS: `--require "${probe}"` },
    });
    runs.push({ ms: performance.now() - started, mb: Number(stderr) / 1024 });
    const { status, findings } = JSON.parse(stdout);
    if (status !== 'completed' || findings.length !== faults)
      throw new Error(`${what}: a wrong report: ${stdout.slice(0, 2000)}`);
  }
  const median = runs
    .slice(1)
    .map(({ ms }) => ms)
    .sort((one, other) => one - other)[RUNS >> 1]!;
  console.log(
    `${what}: ${Math.round(median)} ms (median of ${RUNS}), ${Math.round(Math.max(...runs.map(({ mb }) => mb)))} MB at most`,
  );
}

const all = Array.from({ length: 25 }, (_, team) => buildLargeNamespace(`team-${team}`)).flat();
const inScope = (plural: string, namespace?: string) =>
  all.filter(
    ({ kind, metadata }) => pluralizeKind(kind) === plural && (!namespace || metadata.namespace === namespace),
  );
const objects = { list: inScope, version: () => '1' } as unknown as KubeObjectStore;
const bodies = new Map<string, string>();
// Each answer is made once, in the run that is not counted, so that the server's time is not the command's.
const server = createServer(({ url = '' }, response) => {
  const { pathname: path, searchParams: query } = new URL(url, 'http://localhost');
  if (path.endsWith('/log'))
    return void response.end(path.includes('/app0-') ? 'panic: assignment to entry in nil map' : 'served');
  if (path === '/apis') return void response.end(JSON.stringify({ kind: 'APIGroupDiscoveryList', items: [] }));
  if (!bodies.has(url))
    bodies.set(
      url,
      JSON.stringify(
        handleKubeApiRequest(objects, new Map(), { method: 'GET', path, query, body: null, writes: false }),
      ),
    );
  response.end(bodies.get(url));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
try {
  const env = { KUBECONFIG: join(folder, 'kubeconfig') };
  const clusters = [{ name: 'c', cluster: { server: `http://127.0.0.1:${(server.address() as AddressInfo).port}` } }];
  writeFileSync(
    env.KUBECONFIG,
    JSON.stringify({ 'current-context': 'c', clusters, contexts: [{ name: 'c', context: { cluster: 'c' } }] }),
  );
  await measure('A namespace of 200 pods', ['-n', 'team-0'], 1, env);
  await measure('A cluster of 5,000 pods', ['-A'], 25, env);

  const recording = join(folder, 'recording.json');
  writeFileSync(recording, JSON.stringify({ kubectl: buildLargeRecording('team-0') }));
  await measure(`A recording of ${(statSync(recording).size / 1e6).toFixed(1)} MB`, ['--from', recording], 1);
} finally {
  server.close();
  rmSync(folder, { recursive: true });
}
