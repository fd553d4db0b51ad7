// Each service under its own Postgres role and NATS user: all work gets done, and only safety-audit can authorise it.
import { type Bus, connectBus } from '@dod/bus';
import { SERVICE_NAMES, type ServiceName } from '@dod/cli';
import {
  answerRunConfirmationRequest,
  approvePlanRequest,
  chatCallbackReceivedTask,
  createRunRequest,
  decideNodeCommandRequest,
  executeAuthorizedCommandRequest,
  executeTypedCommandRequest,
  pagerdutyActionReceivedTask,
  runNodeCommandRequest,
  setAutomationPauseRequest,
} from '@dod/events';
import { startPam } from '@dod/executor/testing';
import { PAM_PARAMS } from '@dod/procedures/testing';
import { createLogger, createMetrics } from '@dod/telemetry';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { connect } from '@nats-io/transport-node';
import { seatalkUser } from '../harness/chat-system.ts';
import { eventually } from '../harness/index.ts';
import { type IsolatedServices, queryDatabase, startIsolatedServices } from '../harness/isolated-services.ts';
import { requestRun } from '../harness/run-client.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';
import { startSeatalk } from '../stand-ins/seatalk.ts';
import { startShellMcp } from '../stand-ins/shell-mcp.ts';

const [cluster, seatalk, shell, pam] = await Promise.all([
  startKubernetes(),
  startSeatalk(),
  startShellMcp(),
  startPam(),
]);
let system: IsolatedServices;

beforeAll(async () => {
  const config = {
    users: [{ email: 'admin@example.com', role: 'admin' }],
    verification: { stable_for: '0s' },
    seatalk: seatalk.config,
    shell_mcp: shell.config,
    clusters: [{ name: 'main' }],
    command_audit: { review: ['dmesg'] },
    procedures: { 'pam-deploy': { workdir: pam.workdir, mcp: pam.mcp } },
  };
  system = await startIsolatedServices(config, cluster.kubeconfig);
});
afterAll(async () => {
  await system?.stop();
  await Promise.all([cluster.stop(), seatalk.stop(), shell.stop(), pam.stop()]);
});

async function call(method: string, path: string, body?: object) {
  const reply = await system.api(method, path.startsWith('/webhook') ? path : `/api/v1${path}`, body);
  if (reply.status >= 300) throw new Error(`${method} ${path}: ${JSON.stringify(reply.body)}`);
  return reply.body;
}

async function onBus<T>(service: ServiceName, work: (bus: Bus) => Promise<T>) {
  const quiet = { log: createLogger('silent'), metrics: createMetrics({ process: false }) };
  const bus = await connectBus({ url: system.natsUrl(service), ...quiet });
  return work(bus).finally(() => bus.close());
}

const incidentIn = (state: string, id: string) =>
  eventually(async () => {
    const incident = await call('GET', `/incidents/${id}`);
    return incident.state === state && incident;
  });

function postAlert(deployment: string, status: string) {
  const labels = { alertname: 'KubeDeploymentRolloutStuck', severity: 'warning', namespace: 'shop', deployment };
  return call('POST', '/webhook/alertmanager', { alerts: [{ status, labels }] });
}

async function badRollout(deployment: string, id: string) {
  cluster.badRollout({ namespace: 'shop', name: deployment });
  await postAlert(deployment, 'firing');
  return (await incidentIn('WAITING_CONFIRM', id)).plan.id;
}

async function clearAlertAfterFix(deployment: string, id: string) {
  await eventually(async () => (await call('GET', `/incidents/${id}`)).clearBy !== null);
  await postAlert(deployment, 'resolved');
  return incidentIn('RESOLVED', id);
}

const imageOf = (name: string) => cluster.get('Deployment', 'shop', name).spec.template.spec.containers[0].image;

describe('with each service under its own credentials', () => {
  it('goes from an alert to a fix, approved through the API', async () => {
    await call('POST', '/incidents/INC-1/approve', { planId: await badRollout('cart', 'INC-1') });
    expect(await clearAlertAfterFix('cart', 'INC-1')).toMatchObject({ resolution: 'verified' });
    expect(imageOf('cart')).toBe('cart:1');
  });

  it('goes from an alert to a fix, approved by a click', async () => {
    const value = `approve:INC-2:${await badRollout('till', 'INC-2')}`;
    const card = await eventually(async () =>
      seatalk.cards().find(({ group, text }) => group && text.includes('INC-2')),
    );
    const click = { ...seatalkUser('admin'), message_id: card!.id, value, group_id: 'g-ops' };
    await seatalk.callback(`${system.ingestUrl}/webhook/seatalk`, 'interactive_message_click', click);
    expect(await clearAlertAfterFix('till', 'INC-2')).toMatchObject({ resolution: 'verified' });
  });

  it('lets correlate make a plan lapse', async () => {
    await badRollout('feed', 'INC-3');
    await call('POST', '/incidents/INC-3/resolve', {});
    expect((await queryDatabase(system.ownerUrl, "select from plans where status = 'lapsed'")).rowCount).toBe(1);
  });

  it('runs a command on the nodes, once approved', async () => {
    shell.answerWith(() => [{ nodes: ['n1'], output: 'fine\n' }]);
    const asked = await onBus('diagnose', (bus) =>
      bus.ask(runNodeCommandRequest, { cluster: 'main', command: 'dmesg' }),
    );
    expect(asked.status).toBe('awaiting_approval');
    await call('POST', `/commands/${(await call('GET', '/commands')).items[0].id}/approve`, {});
    expect((await call('GET', '/commands')).items).toMatchObject([{ status: 'ran' }]);
  });

  it('runs a procedure, once confirmed', async () => {
    const run = await requestRun(system, { procedure: 'pam-deploy', params: PAM_PARAMS });
    expect(await run.answer('confirm')).toMatchObject({ status: 'succeeded' });
  });

  it('passes a typed command from the console to conversation', async () => {
    await badRollout('mail', 'INC-4');
    expect((await call('POST', '/ask', { question: 'escalate INC-4' })).answer).toMatch(/^Escalated INC-4/);
  });

  it('serves the rest of the console, and logs no error', async () => {
    await call('POST', '/pause', { paused: true });
    await call('POST', '/tokens', { name: 'dev', role: 'operator' });
    await call('POST', '/incidents/INC-1/feedback', { verdict: 'helpful' });
    await call('POST', '/knowledge/sync', {});
    expect((await call('POST', '/query', { question: 'What is wrong in shop?' })).answer).not.toBe('');
    for (const path of ['/stats', '/overview', '/audit', '/dead-letters', '/knowledge/search?q=cart'])
      await call('GET', path);
    expect(system.problems.filter((one) => /"level":(?:50|"error")|permission/i.test(JSON.stringify(one)))).toEqual([]);
  });
});

/** Those of the services for which `attempt` succeeds. Any failure but a refusal of permission fails the test. */
async function permitted(services: readonly ServiceName[], attempt: (service: ServiceName) => Promise<unknown>) {
  const allowed: ServiceName[] = [];
  for (const service of services) {
    await attempt(service).then(
      () => allowed.push(service),
      (error) => expect(`${error.message} ${error.cause?.message}`).toMatch(/permission|outbox_holds_tasks/i),
    );
  }
  return allowed;
}

describe('Postgres', () => {
  const roles = SERVICE_NAMES.filter((name) => name !== 'ingest');
  const approve = `insert into approvals (plan_id, incident_id, created_at, approver, unattended, plan_hash, targets)
    select id, incident_id, now(), 'admin', false, hash, '[]' from plans where status = 'lapsed'`;
  const mayRun = (statement: string) =>
    permitted(roles, (service) => queryDatabase(system.databaseUrl(service), `begin; ${statement}; rollback`));

  it.each<[string, string, ServiceName[]]>([
    ['approve a plan', approve, ['safety-audit']],
    [
      'confirm a run',
      "insert into confirmations select id, 99, 'confirm', null, 'admin', now() from runs",
      ['safety-audit'],
    ],
    ["change a plan's actions", "update plans set actions = '[]'", ['safety-audit']],
    ['revive a plan', "update plans set status = 'proposed'", ['safety-audit']],
    ['change a decision', "update decisions set decision = '{}'", ['safety-audit']],
    ['authorise a command', "update node_commands set status = 'authorised'", ['safety-audit']],
    ['lift the pause', "update settings set value = '{}' where name = 'pause'", ['safety-audit']],
    ['delete the pause', "delete from settings where name = 'pause'", ['safety-audit']],
    ['rename the pause', "update settings set name = 'old' where name = 'pause'", ['safety-audit']],
    ['lift a fall-back', 'delete from fall_backs', ['safety-audit']],
    [
      'move a threshold',
      `insert into tunings (created_at, threshold, base, from_score, to_score, samples, wrong_before, wrong_after, status)
        values (now(), 'low', 0, 0, 1, 0, 0, 0, 'applied')`,
      ['safety-audit'],
    ],
    ['rewrite a journal', 'delete from journal', ['executor']],
    ["change a run's parameters", "update procedure_runs set role = 'operator'", ['executor']],
    ['promote a token', "update tokens set role = 'admin'", ['console']],
    ['start a session', "insert into sessions values ('hash', '{}', now())", ['console']],
    ['erase the audit log', 'delete from audit_log', []],
    ['create a function', 'create function f() returns int language sql as $$ select 1 $$', []],
    [
      'have a click relayed',
      `insert into outbox (subject, lane, items) values ('${chatCallbackReceivedTask.subject}', 'critical', '[]')`,
      [],
    ],
  ])('says who may %s', async (_what, statement, expected) => {
    expect(await mayRun(statement)).toEqual(expected);
  });

  it('opens a new table to all, and takes back a stray grant, on the next migration', async () => {
    const diagnose = new URL(system.databaseUrl('diagnose')).username;
    await queryDatabase(system.ownerUrl, `create table later (id serial); grant insert on approvals to ${diagnose}`);
    await system.migrate();
    expect(await mayRun('insert into later default values')).toEqual(roles);
    expect(await mayRun(approve)).toEqual(['safety-audit']);
  });

  it('refuses a password that is missing or shared', async () => {
    await expect(system.migrate({ POSTGRES_PASSWORD_CONSOLE: '' })).rejects.toThrow(
      'POSTGRES_PASSWORD_CONSOLE is not set',
    );
    await expect(system.migrate({ POSTGRES_PASSWORD_DIAGNOSE: 'x', POSTGRES_PASSWORD_EXECUTOR: 'x' })).rejects.toThrow(
      'password of another service',
    );
  });
});

describe('NATS', () => {
  /** Rejects with the server's complaint about what `act` did. */
  async function attempt(service: ServiceName, act: (connection: Awaited<ReturnType<typeof connect>>) => unknown) {
    const { host, username, password } = new URL(system.natsUrl(service));
    const connection = await connect({ servers: host, user: username, pass: password });
    const complaint = (async () => {
      for await (const status of connection.status()) if (status.type === 'error') return status.error;
    })();
    await act(connection);
    await connection.flush();
    await connection.close();
    const error = await complaint;
    if (error) throw error;
  }
  const mayPublish = (subject: string) =>
    permitted(SERVICE_NAMES, (service) => attempt(service, (connection) => connection.publish(subject, '[]')));

  it.each(['ingest', 'diagnose'] as const)('does not let %s ask for an approval', async (service) => {
    const { plan } = await call('GET', '/incidents/INC-3');
    const request = { incidentId: 'INC-3', planId: plan?.id ?? '', by: { name: 'admin', role: 'admin' } } as const;
    await expect(onBus(service, (bus) => bus.ask(approvePlanRequest, request))).rejects.toMatchObject({
      cause: { message: expect.stringMatching(/Permissions Violation for Publish/) },
    });
  });

  it.each<[string, ServiceName[]]>([
    [approvePlanRequest.subject, ['conversation', 'console']],
    [decideNodeCommandRequest.subject, ['conversation', 'console']],
    [answerRunConfirmationRequest.subject, ['conversation', 'console']],
    [setAutomationPauseRequest.subject, ['conversation', 'console']],
    [createRunRequest.subject, ['safety-audit', 'conversation', 'console']],
    [executeAuthorizedCommandRequest.subject, ['safety-audit', 'conversation', 'console']],
    [executeTypedCommandRequest.subject, ['console']],
    [`${chatCallbackReceivedTask.subject}.critical`, ['ingest']],
    [`${pagerdutyActionReceivedTask.subject}.critical`, ['ingest']],
    ['$JS.API.STREAM.UPDATE.DOD_WORK', []],
    ['$JS.API.STREAM.PURGE.DOD_ALERTS', []],
  ])('says who may publish %s', async (subject, expected) => {
    expect(await mayPublish(subject)).toEqual(expected);
  });

  it.each([approvePlanRequest.subject, '_INBOX.safety-audit.>'])(
    'lets only safety-audit subscribe to %s',
    async (subject) => {
      const listen = (service: ServiceName) => attempt(service, (connection) => connection.subscribe(subject));
      expect(await permitted(SERVICE_NAMES, listen)).toEqual(['safety-audit']);
    },
  );
});
