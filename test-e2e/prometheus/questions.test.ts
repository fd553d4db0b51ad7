// Metric questions against a real Prometheus, asked with no server.
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MINUTE_MS } from '@dod/runtime';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { runDod } from '../harness/index.ts';
import { HISTORY_SECONDS, type MetricHistory, startPrometheus } from '../lab/prometheus.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

const [MI, GI] = [2 ** 20, 2 ** 30];
/** The history runs on past the present, so a slow machine still finds whole windows. */
const AHEAD_MS = 5 * MINUTE_MS;
let cluster: Kubernetes;
let prometheus;
let folder;

function addHost(history: MetricHistory, name: string, busy: number) {
  const node = `node="${name}"`;
  for (const cpu of [0, 1])
    history[`node_cpu_seconds_total{${node},cpu="${cpu}",mode="idle"}`] = (seconds) => seconds * (1 - busy);
  history[`node_memory_MemTotal_bytes{${node}}`] = () => 8 * GI;
  history[`node_memory_MemAvailable_bytes{${node}}`] = () => 8 * GI * (1 - busy);
  for (const labels of [
    'device="/dev/sda",fstype="ext4",mountpoint="/"',
    'device="/dev/sda",fstype="ext4",mountpoint="/var"',
    'device="tmpfs",fstype="tmpfs"',
  ]) {
    history[`node_filesystem_size_bytes{${node},${labels}}`] = () => 100 * GI;
    history[`node_filesystem_avail_bytes{${node},${labels}}`] = () => 100 * GI * (1 - busy);
  }
}

function addWorkload(history: MetricHistory, namespace: string, name: string, mebibytes: number) {
  cluster.deploy({ namespace, name, replicas: 1 }, 600);
  const pod = cluster.list('Pod', namespace).find(({ metadata }) => metadata.name.startsWith(name)).metadata.name;
  const own = `namespace="${namespace}",pod="${pod}"`;
  // cAdvisor reports the pod as a whole too, with no container label.
  for (const labels of [own, `${own},container="app"`]) {
    history[`container_memory_working_set_bytes{${labels}}`] = () => mebibytes * MI;
    history[`container_cpu_usage_seconds_total{${labels}}`] = (seconds) => (seconds * mebibytes) / 1000;
  }
  history[`kube_pod_container_resource_limits{${own},container="app",resource="memory"}`] = () => 400 * MI;
  const service = `namespace="${namespace}",service="${name}"`;
  history[`http_request_duration_seconds_count{${service}}`] = (seconds) => seconds * 10;
  history[`http_request_duration_seconds_sum{${service}}`] = (seconds) => (seconds * mebibytes) / 100;
  history[`http_requests_total{${service},code="200"}`] = (seconds) => seconds * 9;
  history[`http_requests_total{${service},code="500"}`] = (seconds) => seconds;
}

beforeAll(async () => {
  cluster = await startKubernetes();
  const history: MetricHistory = {};
  addHost(history, 'one', 0.25);
  addHost(history, 'two', 0.75);
  addWorkload(history, 'shop', 'cart', 100);
  addWorkload(history, 'shop', 'till', 200);
  addWorkload(history, 'bank', 'ledger', 300);
  // It has been slow for five minutes, and is not in the cluster.
  const slowFrom = HISTORY_SECONDS - AHEAD_MS / 1000 - 300;
  const mailer = 'namespace="post",service="mailer"';
  history[`http_requests_total{${mailer},code="200"}`] = (seconds) => seconds * 10;
  history[`http_request_duration_seconds_count{${mailer}}`] = (seconds) => seconds * 10;
  history[`http_request_duration_seconds_sum{${mailer}}`] = (seconds) => seconds + 9 * Math.max(0, seconds - slowFrom);
  prometheus = await startPrometheus(history, new Date(Date.now() + AHEAD_MS));
  folder = await mkdtemp(join(tmpdir(), 'dod-questions-'));
  await writeFile(join(folder, 'dod.yaml'), `prometheus: {url: "${prometheus.url}"}`);
});
afterAll(() => Promise.all([cluster.stop(), prometheus.stop(), rm(folder, { recursive: true })]));

it.each([
  ['我的集群的cpu使用率是多少？', /^当前集群的 CPU .*50%（已用 2 核，共 4 核）\n.*\n {2}two: 75%.*\n {2}one: 25%/],
  ['memory usage', /^Memory usage in the cluster .*50% \(8 GiB of 16 GiB\)/],
  ['how full are the disks', /50% \(100 GiB of 200 GiB\)\n.*\n {2}two \/dev\/sda: 75%/],
  [
    'top 2 pods by memory',
    /600 MiB\n.*\n {2}bank\/ledger-\S+ 300 MiB \(75% of its limit of 400 MiB\)\n {2}shop\/till-[^\n]+\n$/,
  ],
  ['how much cpu is cart using', /^CPU usage in shop\/cart .*: 0.1 cores/],
  ['memory per namespace', /bank: 300 MiB/],
  ['latency of till', /^Mean latency in shop\/till .*\n {2}shop\/till: 200 ms\n$/],
  ['error rate in bank', /^Error rate in bank .*\n {2}bank\/ledger: 10%\n$/],
  ['disk usage in bank', /^Disk usage in bank: I got no value/],
])('answers "%s"', async (question, answer) => {
  const args = ['ask', '--kubeconfig', cluster.kubeconfig, '--config', join(folder, 'dod.yaml'), question];
  expect((await runDod(args)).stdout).toMatch(answer);
});

it.each([
  ['why is mailer slow?', /^Diagnosis of mailer:\nService post\/mailer: service-slow/],
  ['what is wrong in post?', /^Diagnosis of post:\nService post\/mailer: service-slow/],
  ['what is wrong in bank?', /^Diagnosis of bank:\nI found no fault there in the metrics/],
  ['what is wrong with kart?', /^Diagnosis of kart:\nI found no fault there in the metrics/],
])('answers "%s" with no cluster', async (question, answer) => {
  expect((await runDod(['ask', '--config', join(folder, 'dod.yaml'), question])).stdout).toMatch(answer);
});

it.each([
  ['kart', 1, /Nothing was diagnosed.*No alert or request metric was found for kart/s],
  ['ledger', 0, /No faults found/],
])('diagnoses %s with no cluster, and calls it healthy only if it was measured', async (name, code, output) => {
  expect(await runDod(['diagnose', name, '--config', join(folder, 'dod.yaml')])).toMatchObject({
    code,
    stdout: expect.stringMatching(output),
  });
});
