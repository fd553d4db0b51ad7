import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findLatestDiagnosis, observations } from '@dod/store';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { eventually, runDod, startSystem } from '../harness/index.ts';
import { HISTORY_SECONDS, type MetricHistory, startPrometheus } from '../lab/prometheus.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

const MI = 2 ** 20;
const end = new Date();
const ago = (minutes) => new Date(Number(end) - minutes * 60_000).toISOString();
const history: MetricHistory = {
  'error_ratio{namespace="idle",deployment="app"}': () => 0.07,
  'error_ratio{namespace="other",deployment="app"}': () => 0.5,
};
let cluster: Kubernetes;
let prometheus;
let folder;

/** Each case is the pod `app`, in a namespace of its own. */
function pod(namespace, container = {}, spec = {}, status = {}) {
  const state = { name: 'app', ready: true, restartCount: 0, state: { running: { startedAt: ago(600) } }, ...status };
  cluster.put({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { namespace, name: 'app' },
    spec: { containers: [{ name: 'app', image: 'app:1', ...container }], ...spec },
    status: {
      phase: 'Running',
      conditions: [{ type: 'Ready', status: state.ready ? 'True' : 'False' }],
      containerStatuses: [state],
    },
  });
}

function addCpuMetrics(namespace, cores, throttled) {
  cluster.deploy({ namespace, name: 'app', replicas: 1, container: { resources: { limits: { cpu: '200m' } } } }, 600);
  const labels = `{namespace="${namespace}",pod="${cluster.list('Pod', namespace)[0].metadata.name}",container="app"}`;
  history[`container_cpu_cfs_periods_total${labels}`] = (seconds) => seconds * 10;
  history[`container_cpu_cfs_throttled_periods_total${labels}`] = (seconds) => seconds * 10 * throttled;
  history[`container_cpu_usage_seconds_total${labels}`] = (seconds) => seconds * cores;
}

function killed(namespace, mebibytes) {
  const lastState = { terminated: { reason: 'OOMKilled', exitCode: 137, startedAt: ago(38), finishedAt: ago(0.5) } };
  pod(
    namespace,
    { resources: { limits: { memory: '128Mi' } } },
    {},
    { ready: false, restartCount: 3, state: { waiting: { reason: 'CrashLoopBackOff' } }, lastState },
  );
  history[`container_memory_working_set_bytes{namespace="${namespace}",pod="app",container="app"}`] = (seconds) =>
    MI * mebibytes(seconds / HISTORY_SECONDS);
}

function addVolumeMetrics(namespace, freeMi, freeInodes = 900) {
  pod(
    namespace,
    { volumeMounts: [{ name: 'data', mountPath: '/data' }] },
    { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'disk' } }] },
  );
  const labels = `{namespace="${namespace}",persistentvolumeclaim="disk"}`;
  history[`kubelet_volume_stats_capacity_bytes${labels}`] = () => 1000 * MI;
  history[`kubelet_volume_stats_available_bytes${labels}`] = (seconds) => MI * freeMi(seconds / HISTORY_SECONDS);
  history[`kubelet_volume_stats_inodes${labels}`] = () => 1000;
  history[`kubelet_volume_stats_inodes_free${labels}`] = () => freeInodes;
}

beforeAll(async () => {
  [cluster, folder] = await Promise.all([startKubernetes(), mkdtemp(join(tmpdir(), 'dod-metrics-'))]);
  addCpuMetrics('saturated', 0.198, 0.905);
  addCpuMetrics('bursty', 0.03, 0.7);
  addCpuMetrics('idle', 0.01, 0);
  killed('leaking', (part) => 30 + 98 * part);
  killed('cramped', (part) => Math.min(125, 1500 * part));
  addVolumeMetrics('filling', (part) => 143 - 43 * part);
  addVolumeMetrics('snug', () => 100);
  addVolumeMetrics('crowded', () => 800, 0);
  prometheus = await startPrometheus(history, end);
});
afterAll(() => Promise.all([cluster.stop(), prometheus?.stop(), rm(folder, { recursive: true })]));

async function diagnose(namespace, settings: object = { url: prometheus.url }, ...args) {
  const config = join(folder, 'dod.yaml');
  await writeFile(config, JSON.stringify({ prometheus: settings }));
  const { stdout, stderr } = await runDod(['diagnose', '-n', namespace, '--json', '--config', config, ...args], {
    env: { KUBECONFIG: cluster.kubeconfig },
  });
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

async function serving(handler, test) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await test(`http://127.0.0.1:${(server.address() as AddressInfo).port}`).finally(() =>
    server.close().closeAllConnections(),
  );
}

describe('dod diagnose with Prometheus', () => {
  it.each([
    ['saturated', 'cpu-saturated', /uses 19\dm of its 200m CPU limit.* 90% of its periods/],
    ['leaking', 'oom-killed', /128Mi.* grew steadily from 3\dMi to 12\dMi over 37 minutes/],
    ['cramped', 'oom-killed', /stayed level near 125Mi/],
    ['filling', 'volume-full', /disk, mounted at \/data, has used 90% of its space.* full in 93 minutes/],
    ['crowded', 'volume-full', /100% of its inodes\./],
  ])('finds the fault of %s, and quotes the metric', async (namespace, cause, rootCause) => {
    const { status, findings } = await diagnose(namespace);
    expect({ status, findings }).toMatchObject({
      status: 'completed',
      findings: [{ cause, rootCause: expect.stringMatching(rootCause) }],
    });
    expect(findings[0].evidence).toContainEqual(
      expect.objectContaining({ source: expect.stringMatching(/^prometheus\//) }),
    );
  });

  it.each(['bursty', 'idle', 'snug'])('finds nothing wrong with %s', async (namespace) => {
    expect(await diagnose(namespace)).toMatchObject({ status: 'completed', findings: [] });
  });

  it('keeps the metrics in a recording', async () => {
    const file = join(folder, 'recording.json');
    const { findings } = await diagnose('saturated', undefined, '--record', file);
    expect(findings[0].fix).toMatchObject([{ type: 'set_resources', limits: { cpu: '400m' } }]);
    expect(JSON.parse((await runDod(['diagnose', '--from', file, '--json'])).stdout).findings).toEqual(findings);
  });

  it.each([
    ['never answers', () => {}, /time ran out/],
    ['hangs up', (request) => request.socket.destroy(), /closed|hang up|ECONNRESET/],
    ['is behind a proxy that fails', (_request, response) => response.writeHead(502).end('<html>'), /HTTP 502/],
  ])('still reports when Prometheus %s', (_, handler, why) =>
    serving(handler, async (url) => {
      expect(await diagnose('leaking', { url })).toMatchObject({
        status: 'partial',
        findings: [{ cause: 'oom-killed' }],
        limitations: [expect.stringMatching(why)],
      });
    }),
  );

  it('sends its token and tenant, under the path of the address', async () => {
    const seen = new Set();
    const note = (request, response) =>
      response.end(
        void seen.add(`${request.url} ${request.headers.authorization} ${request.headers['x-scope-orgid']}`),
      );
    await serving(note, (url) => diagnose('idle', { url: `${url}/metrics-api/`, token: 'abc', tenant: 'team-a' }));
    expect([...seen]).toContain('/metrics-api/api/v1/query Bearer abc team-a');
    expect([...seen]).toEqual(
      [...seen].map(() => expect.stringMatching(/^\/metrics-api\/api\/v1\/.* Bearer abc team-a$/)),
    );
  });
});

describe('the diagnose service with Prometheus', () => {
  it("evaluates an alert's expression on the configured server alone, and stores what it gave", async () => {
    const config = { clusters: [{ name: 'east', prometheus: { url: prometheus.url } }] };
    const system = await startSystem({
      services: ['ingest', 'correlate', 'diagnose'],
      kubeconfig: cluster.kubeconfig,
      config,
    });
    let visits = 0;
    await serving(
      (_request, response) => response.end(String(++visits)),
      async (url) => {
        const labels = {
          alertname: 'ManyErrors',
          severity: 'warning',
          cluster: 'east',
          namespace: 'idle',
          deployment: 'app',
        };
        const generatorURL = `${url}/graph?g0.expr=error_ratio+%3E+0.05&g0.tab=1`;
        await system.api('POST', '/webhook/alertmanager', {
          alerts: [{ status: 'firing', labels, generatorURL, startsAt: ago(1) }],
        });
        const { context }: any = await eventually(
          async () => (await system.store.query((db) => findLatestDiagnosis(db, 'INC-1'))) ?? false,
        );
        expect(context.alertValues).toEqual([
          { source: 'prometheus/ManyErrors', quote: expect.stringMatching(/namespace="idle"} 0.07$/) },
        ]);
        expect(await system.store.query((db) => db.select().from(observations))).toContainEqual(
          expect.objectContaining({ text: expect.stringMatching(/^error_ratio > 0.05\n/m) }),
        );
        expect(visits).toBe(0);
      },
    ).finally(system.stop);
  });
});
