// `dod up --demo`: the real services and servers, with a simulated cluster and Prometheus, and alerts of its own.

import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Incident } from '@dod/console';
import { SECOND_MS, sendRequest } from '@dod/runtime';
import { getDemoDataFolder, resolveDataFolder } from '../data-folder.ts';
import { getLanguage, translate } from '../language.ts';
import { type Daemon, runDaemon } from '../server-commands/daemon.ts';
import type { ServerCommandOptions } from '../server-commands/index.ts';
import { lockDataFolder } from '../server-commands/lock-data-folder.ts';
import { startAllServices } from '../server-commands/up.ts';
import { FAULT_TO_ALERT_SECONDS } from './metric-scenarios.ts';
import { DEMO_NODE_METRICS } from './node-metrics.ts';
import type { DemoScenario } from './scenario-type.ts';
import { buildAlertmanagerPayload, DEMO_SCENARIOS, getScenarioFilePath } from './scenarios.ts';
import { startDemoCluster } from './simulated-cluster.ts';
import { startDemoPrometheus } from './simulated-prometheus.ts';

/** With the ingest token, real alerts could land in the demo and be thrown away with it. */
const IGNORED_VARIABLES = ['DATABASE_URL', 'NATS_URL', 'DOD_INGEST_TOKEN'];

const MAX_WAIT_MS = 15 * SECOND_MS;
const POLL_MS = 200;

interface Timeline {
  startsAt: Date;
  /** In Unix seconds. */
  fixedAt: Map<DemoScenario, number>;
}

const formatBanner = (link: string, folder: string): string =>
  translate(
    `dod-agent is ready, as a DEMO.

  Open  ${link}

${DEMO_SCENARIOS.length} incidents are being diagnosed. Open one that waits for approval, and approve its fix.
The cluster and its metrics are simulated. Your own configuration, cluster, chats and database are not used.
The demo's data is in ${folder}, and each demo starts afresh.

Ctrl-C stops everything.
`,
    `dod-agent 已就绪，当前是演示。

  请打开  ${link}

正在诊断 ${DEMO_SCENARIOS.length} 个事件。请打开一个等待批准的事件，并批准它的修复方案。
集群及其指标都是模拟的，不会用到你自己的配置、集群、聊天工具和数据库。
演示数据位于 ${folder}，每次演示都从头开始。

按 Ctrl-C 停止全部服务。
`,
  );

/** Starts a webhook receiver that accepts and discards the demo's notifications. */
async function startPager(): Promise<string> {
  const server = createServer((request, response) => request.resume().on('end', () => response.end()));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** The metrics of each scenario are faulty from a little before its alerts until it is fixed. */
function startPrometheus({ startsAt, fixedAt }: Timeline): Promise<string> {
  const onset = startsAt.getTime() / SECOND_MS - FAULT_TO_ALERT_SECONDS;
  return startDemoPrometheus(
    DEMO_NODE_METRICS.concat(
      DEMO_SCENARIOS.flatMap(
        (one) => one.simulation?.listCounters((time) => time >= onset && time < (fixedAt.get(one) ?? Infinity)) ?? [],
      ),
    ),
    Object.fromEntries(DEMO_SCENARIOS.flatMap(({ simulation }) => Object.entries(simulation?.rules ?? {}))),
  );
}

async function start(options: ServerCommandOptions, daemon: Daemon, { startsAt, fixedAt }: Timeline): Promise<void> {
  const folder = getDemoDataFolder(resolveDataFolder(options.dataDir));
  await lockDataFolder(folder);
  for (const server of ['postgres', 'nats']) rmSync(join(folder, server), { recursive: true, force: true });

  process.env.KUBECONFIG = join(folder, 'kubeconfig');
  const cluster = await startDemoCluster(process.env.KUBECONFIG, DEMO_SCENARIOS, (scenario) => {
    fixedAt.set(scenario, Math.floor(Date.now() / SECOND_MS));
    post(scenario, new Date()).catch((error: unknown) =>
      daemon.log.warn({ err: error }, "cannot resolve the demo's alerts"),
    );
  });
  daemon.onStop(() => cluster.stop());
  const { url, adminToken, ingestToken } = await startAllServices(folder, options, daemon);

  async function post(scenario: DemoScenario, endsAt?: Date): Promise<void> {
    const json = buildAlertmanagerPayload(scenario, startsAt, endsAt);
    const { ok, body } = await sendRequest({ url, path: '/webhook/alertmanager', token: ingestToken, json });
    if (!ok)
      throw new Error(
        translate(`The demo's alerts were not accepted: ${body.toString()}`, `演示的告警未被接受：${body.toString()}`),
      );
  }
  async function waitForDiagnoses(count: number): Promise<void> {
    for (const deadline = Date.now() + MAX_WAIT_MS; Date.now() < deadline; await sleep(POLL_MS, null, { ref: false })) {
      const answer = await sendRequest({ url, path: '/api/v1/incidents', token: adminToken });
      const { items } = answer.json() as { items: Incident[] };
      if (items.filter(({ state }) => state !== 'NEW' && state !== 'ANALYZING').length >= count) return;
    }
  }
  /** These come one at a time, since on a busy machine other diagnoses would use up their time for reading metrics. */
  async function postSimulated(): Promise<void> {
    for (const scenario of DEMO_SCENARIOS.filter(({ simulation }) => simulation)) {
      await waitForDiagnoses(DEMO_SCENARIOS.indexOf(scenario));
      await post(scenario);
    }
  }
  for (const scenario of DEMO_SCENARIOS) if (scenario.recording) await post(scenario);
  postSimulated().catch((error: unknown) => daemon.log.warn({ err: error }, "cannot send the demo's alerts"));
  process.stdout.write(formatBanner(`${url}/auth/demo?token=${encodeURIComponent(adminToken)}`, folder));
}

export async function runDemo(given: ServerCommandOptions): Promise<void> {
  for (const name of IGNORED_VARIABLES) delete process.env[name];
  // The link would scroll away under the log.
  process.env.DOD_LOG_LEVEL ||= 'warn';
  process.env.DOD_DEMO_LANGUAGE = getLanguage();
  process.env.DOD_DEMO_PAGER = await startPager();
  const timeline: Timeline = { startsAt: new Date(), fixedAt: new Map() };
  process.env.DOD_DEMO_PROMETHEUS = await startPrometheus(timeline);
  const options = { ...given, config: getScenarioFilePath('dod.yaml') };
  await runDaemon(options, (daemon) => start(options, daemon, timeline));
}
