// Starts a `dod up` seeded with months of data, and creates the objects that the timed operations act on.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connectBus } from '@dod/bus';
import { alertReceivedTask } from '@dod/events';
import { PAM_PARAMS } from '@dod/procedures/testing';
import { createLogger, createMetrics } from '@dod/telemetry';
import { parse, stringify } from 'yaml';
import { runDod } from '../harness/dod-command.ts';
import { requestRun } from '../harness/run-client.ts';
import { createApiClient } from '../harness/system.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';
import { startShellMcp } from '../stand-ins/shell-mcp.ts';
import { pollUntil, startBenchServer } from './server.ts';

export type SeededInstall = Awaited<ReturnType<typeof startSeededInstall>>;

const times = <T>(count: number, make: (n: number) => T) => Array.from({ length: count }, (_, n) => make(n));

/** The number of rows of each kind at a scale of 1. */
export const USUAL_ROW_COUNTS = {
  incidents: 1000,
  'alerts and history entries of one incident, commands, pages, alerts in a webhook': 100,
  'silences, dead letters': 50,
  'hosts of a run': 20,
  'teams, overrides, maintenance windows, observations, tokens, drafts, parts of a shell command': 10,
};

const page = (n: number) =>
  `# Service ${n}\n\n${times(5, (part) => `## Step ${part}\n\nWhen the queue of service-${n} backs up, restart worker-${part} and watch the lag.\n`).join('\n')}`;

function teamOf(n: number) {
  const rota = { members: times(5, (member) => `member-${member}@team-${n}.example.com`) };
  return { name: `team-${n}`, namespaces: [`space-${n}`, `preview-${n}-*`], matchers: [`team="team-${n}"`], rota };
}

/** pam-deploy, with this many hosts online in a rehearsal. */
function skillWith(hosts: number) {
  const shipped = readFileSync(new URL('../../dist/shipped/pam-deploy.md', import.meta.url), 'utf8');
  const skill = parse(shipped.split(/^---$/m)[1]!, { merge: true, maxAliasCount: -1 });
  skill.actions['get-online-ips'].fake = { values: { IP: times(hosts, (n) => `10.0.${n >> 8}.${n & 255}`) } };
  return `---\n${stringify(skill)}---\n`;
}

export async function startSeededInstall(scale: number, folder: string) {
  let serial = 0;
  const path = () => join(folder, `${scale}-${serial++}`);
  function save(text: string, file = path()) {
    writeFileSync(file, text);
    return file;
  }
  const shell = await startShellMcp();
  const config = {
    shell_mcp: shell.config,
    teams: times(10 * scale, teamOf),
    maintenance_windows: times(10 * scale, (n) => ({
      name: `window-${n}`,
      matchers: [`service="batch-${n}"`],
      weekly: { days: ['sun'], from: '02:00', to: '04:00' },
    })),
    procedures: { 'pam-deploy': { file: save(skillWith(20 * scale)), workdir: folder } },
  };
  const cluster = await startKubernetes();
  const target = await startBenchServer(config, { KUBECONFIG: cluster.kubeconfig });
  const api = (method: string, to: string, body?: unknown) =>
    createApiClient(target.url)(method, to, body, target.access.adminToken);
  const post = async (to: string, body: object) => (await api('POST', `/api/v1${to}`, body)).body;
  const insert = (table: string, columns: string, values: string) =>
    target.number(`insert into ${table} (created_at, ${columns}) values (now(), ${values}) returning id`);

  const alertsIn = (namespace: string, count: number) =>
    times(count, (n) => ({
      status: 'firing',
      labels: { alertname: 'CrashLooping', severity: 'warning', namespace, deployment: 'cart', replica: `${n}` },
    }));

  /** A new incident, once it has all of its alerts and waits for a person. */
  async function incident(namespace: string, count: number) {
    await target.post(JSON.stringify({ alerts: alertsIn(namespace, count) }));
    const settled = `select coalesce(max(number), 0) from incidents where namespace = '${namespace}'
      and alert_count = ${count} and pending is null and state not in ('NEW', 'ANALYZING')`;
    await pollUntil(() => target.number(settled));
    return `INC-${await target.number(settled)}`;
  }

  function planned(namespace = `shop-${serial++}`) {
    cluster.badRollout({ namespace, name: 'cart' });
    return incident(namespace, 1);
  }

  const request = { procedure: 'pam-deploy', strategy: 'fake', params: PAM_PARAMS };
  const newRun = (more = {}) => requestRun({ api, url: target.url, ...target.access }, { ...request, ...more });
  async function runAfter(choices: string[], more = {}) {
    const run = await newRun(more);
    for (const choice of choices) await run.answer(choice);
    await run.waitUntilStopped();
    return run.id;
  }

  function pages() {
    const made = path();
    mkdirSync(made);
    for (let n = 0; n < 100 * scale; n++) save(page(n), join(made, `${n}.md`));
    return made;
  }

  const latest = async (list: string) => (await target.api(list)).items[0].id;
  async function tuning() {
    const team = `team-${serial++ % 10}`;
    await target.run('delete from tunings where team is not null');
    const columns = 'team, threshold, base, from_score, to_score, samples, wrong_before, wrong_after, status';
    return insert('tunings', columns, `'${team}', 'low_to_medium', 30, 30, 33, 40, 6, 2, 'proposed'`);
  }

  async function fill() {
    await target.seed('console-seed.sql', 1000 * scale);
    await planned('shop');
    const long = await incident('busy', 100 * scale);
    await target.seed('interfaces-seed.sql', 100 * scale);
    const bus = await connectBus({
      url: target.access.natsUrl,
      log: createLogger('silent'),
      metrics: createMetrics({ process: false }),
    });
    await bus.publish(alertReceivedTask, 'normal', times(50 * scale, () => ({})) as never).finally(() => bus.close());
    await pollUntil(async () => (await target.api('/dead-letters?limit=1')).total >= 50 * scale, 200);
    return long;
  }
  const stop = () => Promise.all([target.stop(), cluster.stop(), shell.stop()]);
  const long = await fill().catch((error) => stop().then(() => Promise.reject(error)));
  const library = pages();
  const backup = path();

  /** What `{name}` stands for in an entry. Most are made anew for each use, before the clock starts. */
  const subjects: Record<string, (made: Record<string, any>) => unknown> = {
    long: () => long,
    past: () => `INC-${500 * scale}`,
    open: () => incident(`open-${serial++}`, 1),
    several: async () =>
      (await target.api(`/incidents?state=open&limit=${Math.min(500, 5 * scale)}`)).items.map(({ id }) => id),
    planned: () => planned(),
    plan: async (made) => (await target.api(`/incidents/${made.planned}`)).plan.id,
    alerts: () => alertsIn(`storm-${serial++}`, 100 * scale),
    silence: async () => (await post('/silences', { matchers: ['service="none"'], duration: '1h' })).id,
    token: async () => (await post('/tokens', { name: 'bot', role: 'viewer' })).id,
    email: () => `stand-in-${serial++}@example.com`,
    override: async () =>
      (await post('/oncall/overrides', { team: 'team-1', email: `stand-in-${serial++}@example.com`, duration: '1h' }))
        .id,
    adminToken: () => target.access.adminToken,
    letter: () => latest('/dead-letters?limit=1'),
    async command() {
      const id = `cmd-new-${serial++}`;
      await insert(
        'node_commands',
        'id, updated_at, cluster, command, status, reason, advice',
        `'${id}', now(), '', 'nodetool status', 'waiting', '', ''`,
      );
      return id;
    },
    draft: () =>
      insert(
        'drafts',
        'kind, pattern_id, digest, title, text, incident_ids, status',
        `'knowledge', 'new', 'new-${serial++}', 'Cart', 'Roll back.', '[]', 'pending'`,
      ),
    tuning,
    applied: async () => (await post(`/tunings/${await tuning()}/approve`, {})).id,
    fallBack: () => insert('fall_backs', 'team, reasons', `'team-2', '[]'`),
    library: () => library,
    documents: () => times(Math.min(1000, 10 * scale), (n) => ({ source: `${serial++}.md`, text: page(n) })),
    async document() {
      await post('/knowledge/documents', {
        documents: [{ source: `${serial++}.md`, text: times(scale, page).join('\n') }],
      });
      return latest('/knowledge/documents?limit=1');
    },
    request: () => request,
    params: () => save(JSON.stringify({ ...PAM_PARAMS, CLIENT_SECRET: { file: save(PAM_PARAMS.CLIENT_SECRET) } })),
    run: () => latest('/runs?procedure=pam-deploy&status=succeeded'),
    waiting: () => runAfter([]),
    question: async (made) => (await target.api(`/runs/${made.waiting}`)).question.id,
    cancelled: () => runAfter(['cancel']),
    checkpoint: async () => target.api(`/runs/${await runAfter(['cancel'])}/checkpoint`),
    rollingBack: () =>
      runAfter(['confirm'], { intent: 'rollback', params: { ...PAM_PARAMS, TARGET_IPS: ['10.0.0.1'] } }),
    config: () => save(stringify(config)),
    shell: () => times(10 * scale, (n) => `grep -c error /var/log/app-${n}.log`).join(' && '),
    newPath: path,
    backup: () => backup,
    async savedBackup() {
      if (!existsSync(backup)) await runDod(['backup', backup, '--data-dir', join(target.folder, 'data')]);
      return backup;
    },
  };
  return { target, subjects, kubeconfig: cluster.kubeconfig, stop };
}
