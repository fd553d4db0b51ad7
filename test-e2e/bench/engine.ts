// The engine's own time for a step: pam-deploy over many hosts, against an HTTP server that answers at once.
// Journal, audit log, events, one SSE client and the checkpoint file are all as in a real run. Linux only.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PAM_PARAMS } from '@dod/procedures/testing';
import { parse, stringify } from 'yaml';
import { requestRun } from '../harness/run-client.ts';
import { createApiClient } from '../harness/system.ts';
import { processTreeCpuMs } from './process-usage.ts';
import { startBenchServer } from './server.ts';

let hosts: string[] = [];
let calls = 0;
const server = createServer(({ url }, response) => {
  calls++;
  response.end(JSON.stringify({ hashCode: 'h', nodeUrl: 'u', ...(url === '/get-online-ips' && { ips: hosts }) }));
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const workdir = mkdtempSync(join(tmpdir(), 'dod-bench-'));
const shipped = readFileSync(new URL('../../dist/shipped/pam-deploy.md', import.meta.url), 'utf8');
const skill = parse(shipped.split(/^---$/m)[1]!, { merge: true, maxAliasCount: -1 });
for (const [name, action] of Object.entries<any>(skill.actions)) action.http = { path: `/${name}` };
const file = join(workdir, 'skill.md');
writeFileSync(file, `---\n${stringify({ ...skill, strategies: { http: ['http'] } })}---\n`);

const http = { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
const adminToken = 'test-admin-token-0123456789';
const target = await startBenchServer(
  { procedures: { 'pam-deploy': { file, workdir, http } } },
  { DOD_ADMIN_TOKEN: adminToken },
);
try {
  for (const count of [50, 500]) {
    hosts = Array.from({ length: count }, (_, n) => `10.0.${n >> 8}.${n & 255}`);
    calls = 0;
    const client = { api: createApiClient(target.url), url: target.url, adminToken };
    const run = await requestRun(client, { procedure: 'pam-deploy', params: PAM_PARAMS });
    const [began, cpuBefore] = [performance.now(), processTreeCpuMs(target.pid)];
    await run.say('confirm');
    const { counts } = (await run.events()).at(-1).data.report;
    const each = (performance.now() - began) / calls;
    const cpu = (processTreeCpuMs(target.pid) - cpuBefore) / calls;
    if (counts.succeeded !== count) throw new Error(`Only ${counts.succeeded} of ${count} hosts succeeded`);
    console.log(`${count} hosts, ${calls} steps: ${each.toFixed(1)} ms a step, and ${cpu.toFixed(1)} ms of CPU`);
  }
} finally {
  await target.stop();
  server.close().closeAllConnections();
  rmSync(workdir, { recursive: true });
}
