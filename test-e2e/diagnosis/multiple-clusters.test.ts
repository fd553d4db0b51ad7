// Several clusters: as contexts of one dod-agent, and each with a dod-agent of its own.
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { runDod, startOnCallSystem, startSystem } from '../harness/index.ts';
import { type Kubernetes, startKubernetes } from '../stand-ins/kubernetes.ts';

const cart = { namespace: 'shop', name: 'cart' };
const rolloutStuckAlert = {
  alertname: 'KubeDeploymentRolloutStuck',
  severity: 'warning',
  namespace: 'shop',
  deployment: 'cart',
};
const imageOn = (cluster) => cluster.get('Deployment', 'shop', 'cart').spec.template.spec.containers[0].image;

let east: Kubernetes;
let west: Kubernetes;
let now;
let running;
async function started<T>(starting: Promise<T>) {
  running.push(await starting);
  return starting;
}

beforeEach(async () => {
  now = () => new Date();
  running = [];
  east = await started(startKubernetes({ clock: () => now() }));
  west = await started(startKubernetes({ clock: () => now() }));
});
afterEach(async () => {
  for (const one of running.reverse()) await one.stop();
});

function breakBoth() {
  east.badRollout({ ...cart, logLine: 'panic: the eastern ledger is nil' });
  west.badRollout({ ...cart, logLine: 'panic: the western ledger is nil' });
}

describe('two contexts', () => {
  it('reads and changes only the cluster that the alert names', async () => {
    const file = JSON.parse(await readFile(east.kubeconfig, 'utf8'));
    file.clusters.push({ name: 'west', cluster: { ...file.clusters[0].cluster, server: west.url } });
    file.contexts.push({ name: 'west', context: { cluster: 'west', user: 'test' } });
    await writeFile(east.kubeconfig, JSON.stringify(file));
    const clusters = [
      { name: 'east', context: 'stand-in' },
      { name: 'west', context: 'west' },
    ];
    const config = { clusters, verification: { stable_for: '0s' } };
    const system = await started(startOnCallSystem({ kubeconfig: east.kubeconfig, config }));
    now = system.clock.now;
    breakBoth();

    await system.fire({ ...rolloutStuckAlert, cluster: 'west' });
    const { plan, diagnosis } = await system.waitForIncident({ state: 'WAITING_CONFIRM' });
    expect(JSON.stringify(diagnosis)).toContain('western ledger');
    const ask = (question) => system.api('POST', '/api/v1/ask', { question });
    expect((await ask('why is cart crashing on west?')).body.answer).toContain('western ledger');
    expect(await ask('why is cart crashing?')).toMatchObject({
      status: 400,
      body: { error: expect.stringContaining('east, west') },
    });
    await system.actOnIncident('approve', { planId: plan.id });
    await system.clearAlertsAfterFix();
    await system.fire({ ...rolloutStuckAlert, cluster: 'north' });
    await system.waitForIncident({ diagnosis: { status: 'partial', findings: [] }, plan: null }, 'INC-2');

    expect([imageOn(east), imageOn(west)]).toEqual(['cart:2', 'cart:1']);
    expect([east.requests.length, west.writes.length]).toEqual([0, 1]);
  });
});

describe('peers', () => {
  const services = ['diagnose', 'console'] as const;
  const peerOf = ({ url, adminToken }) => ({ url, token: adminToken });

  async function startHub(others: object[] = []) {
    const peer = await started(startSystem({ services, kubeconfig: west.kubeconfig }));
    const clusters = [{ name: 'east' }, { name: 'west', peer: peerOf(peer) }, ...others];
    const hub = await started(startOnCallSystem({ kubeconfig: east.kubeconfig, config: { clusters } }));
    now = hub.clock.now;
    peer.clock.set(now());
    breakBoth();
    return { hub, peer };
  }

  async function startServer(handle) {
    const server = createServer(handle).listen(0, '127.0.0.1');
    await once(server, 'listening');
    running.push({ stop: () => server.close().closeAllConnections() });
    return `http://127.0.0.1:${(server.address() as any).port}`;
  }

  it("diagnoses a peer's alert through the peer, and neither plans nor writes", async () => {
    const { hub, peer } = await startHub();
    await hub.fire({ ...rolloutStuckAlert, cluster: 'west' });
    const incident = await hub.waitForIncident({ state: 'DOD_NOTIFIED', plan: null });
    expect(JSON.stringify(incident.diagnosis)).toMatch(/western ledger.*kubectl --context west/);
    expect(JSON.stringify(incident)).toContain('has a dod-agent of its own');

    await peer.stopServices();
    await hub.fire({ ...rolloutStuckAlert, deployment: 'till', cluster: 'west' });
    await hub.waitForIncident(
      { diagnosis: { limitations: [expect.stringContaining('west did not answer')] } },
      'INC-2',
    );
    expect([east.requests, west.writes]).toEqual([[], []]);
  });

  it('asks every cluster at once, and names those that do not answer', async () => {
    const { hub, peer } = await startHub([
      { name: 'slow', peer: { url: await startServer(() => {}), token: 't', timeout: '1s' } },
      { name: 'odd', peer: { url: await startServer((_, response) => response.end('<html>')), token: 't' } },
    ]);
    const { body } = await hub.api('POST', '/api/v1/federation/ask', { question: 'what is wrong in shop?' });
    expect(body).toMatchObject({ status: 'partial', unanswered: ['slow', 'odd'] });
    expect(body.clusters).toMatchObject([
      { name: 'east', answer: expect.stringContaining('eastern ledger') },
      { name: 'west', answer: expect.stringContaining('western ledger') },
      { name: 'slow', error: 'no answer within 1 s' },
      { name: 'odd', error: expect.stringContaining('not as dod-agent') },
    ]);
    expect(body.answer).toMatch(
      /^Faults were found in 2 of 4 clusters.*\n- east \(\w+\): .*\n- west .*\n- slow, odd: /,
    );
    expect(body.answer).toMatch(/No answer from 2 of 4 clusters: slow, odd\.$/);
    expect((await peer.api('GET', '/api/v1/audit')).body.items).toMatchObject([{ actor: 'admin for admin' }]);

    const env = { DOD_URL: hub.url, DOD_TOKEN: hub.adminToken };
    const one = await runDod(['ask', '--cluster', 'west', 'why is cart crashing?'], { env });
    expect(one.stdout).toMatch(/western ledger/);
    expect(one.stdout).not.toMatch(/eastern/);
    const all = await runDod(['ask', '--quick', '--all-clusters', 'how many nodes are there?'], { env });
    expect(all.stdout).toMatch(/== Clusters east, west ==\n1 node\./);
  });

  it('passes no question back to the peer that it came from', async () => {
    const one = await started(
      startSystem({
        services,
        config: { clusters: [{ name: 'north', peer: peerOf({ url: await startServer(() => {}), adminToken: 't' }) }] },
      }),
    );
    const other = await started(
      startSystem({ services, config: { clusters: [{ name: 'north', peer: peerOf(one) }] } }),
    );
    one.config.clusters[0]!.peer!.url = other.url;
    const { body } = await other.api('GET', '/api/v1/federation/query?q=anything+wrong');
    expect(body).toMatchObject({
      status: 'unanswered',
      clusters: [{ error: expect.stringContaining('no cluster of its own') }],
    });
    expect((await other.api('GET', '/api/v1/audit')).body.items).toHaveLength(1);
  });

  it('is checked by dod doctor, and not mistaken for the local cluster by dod diagnose', async () => {
    const peer = await started(startSystem({ services, config: { clusters: [{ name: 'west' }] } }));
    const clusters = ['west', 'north'].map((name) => ({ name, peer: peerOf(peer) }));
    const file = `${east.kubeconfig}.yaml`;
    await writeFile(file, JSON.stringify({ clusters }));
    const { checks } = JSON.parse((await runDod(['doctor', '--json', '--config', file])).stdout);
    expect(checks.filter(({ name }) => name.startsWith('cluster '))).toMatchObject([
      { name: 'cluster west', status: 'ok' },
      { name: 'cluster north', status: 'failed', detail: expect.stringContaining('no cluster of its own') },
    ]);
    const refused = await runDod(['diagnose', '--cluster', 'west', '--config', file], {
      env: { KUBECONFIG: east.kubeconfig },
    });
    expect([refused.code, east.requests]).toEqual([1, []]);
  });
});
