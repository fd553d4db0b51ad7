// A system in which every page of the dashboard has something to show.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { PAM_PARAMS } from '@dod/procedures/testing';
import { alerts, diagnoses, drafts, nodeCommands, tunings } from '@dod/store';
import { eq, sql } from 'drizzle-orm';
import { startConsoleSystem } from '../harness/console-system.ts';
import { requestRun } from '../harness/run-client.ts';

const RUNBOOK = `# CrashLooping

## Check

Read the **last** log of the pod with \`kubectl logs --previous\`. See [the wiki](https://wiki.example.com/crash), not [this](javascript:void(0)).

1. Compare the revisions.
2. Roll back. <b>Now</b>

\`\`\`sh
kubectl rollout undo deployment/cart
\`\`\`
`;

const MODEL_WORK = {
  outcome: 'completed',
  plan: ['Read the log of cart.'],
  steps: [{ decision: 'continue', why: 'It exits at start.', calls: [{ call: 'logs(cart)', source: 'logs' }] }],
};

/** Answers any query with a series that rises over the last hour. */
async function startPrometheus() {
  const server = createServer((_request, response) => {
    const values = Array.from({ length: 60 }, (_, index) => [
      Date.now() / 1000 - (60 - index) * 60,
      `${1.04 ** index}`,
    ]);
    response.end(JSON.stringify({ status: 'success', data: { result: [{ metric: {}, values }] } }));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function startSeededConsole() {
  const api = await startConsoleSystem({
    prometheus: { url: await startPrometheus() },
    teams: [{ name: 'shop', namespaces: ['shop'], rota: { members: ['on-call@example.com'] } }],
    procedures: { 'pam-deploy': { fake: { fail: ['upgrade-ip@192.0.2.11'] } } },
  });
  const { system, call } = api;
  const earlier = await api.createPlannedIncident('cart');
  await call('POST', `/incidents/${earlier.id}/resolve`, { reason: 'Opened the firewall' });
  await call('POST', `/incidents/${earlier.id}/close`);
  const { id } = await api.createPlannedIncident('cart');
  await call('POST', `/incidents/${id}/notes`, { text: 'Revision 2 changed the address of the database.' });
  await call('POST', '/silences', { matchers: ['namespace="lab"'], duration: '1d', comment: 'Load test' });
  await call('POST', '/knowledge/documents', { documents: [{ source: 'crash.md', text: RUNBOOK }] });

  const createdAt = new Date();
  await system.store.query(async (db) => {
    const url = 'http://prometheus.example.com/graph?g0.expr=restarts+%3E+5';
    await db.update(alerts).set({ url }).where(eq(alerts.incidentId, id));
    await db.update(diagnoses).set({ report: sql`report || ${JSON.stringify({ model: MODEL_WORK })}::jsonb` });
    const draft = {
      patternId: 'cart',
      digest: 'cart',
      title: 'When cart cannot connect',
      text: '# Cart\n\nRoll back.',
    };
    await db.insert(drafts).values({ ...draft, createdAt, kind: 'knowledge', status: 'pending', incidentIds: [id] });
    const step = { base: 30, from: 30, to: 33, samples: 40, wrongBefore: 6, wrongAfter: 2 };
    await db.insert(tunings).values({ ...step, createdAt, threshold: 'low_to_medium', status: 'proposed' });
    const command = { id: 'cmd-1', cluster: '', command: 'nodetool status', reason: 'It is not known.', advice: '' };
    await db.insert(nodeCommands).values({ ...command, createdAt, updatedAt: createdAt, status: 'waiting' });
  });

  await system.addCopy(['executor', 'learning']);
  const run = await requestRun(system, { procedure: 'pam-deploy', strategy: 'fake', params: PAM_PARAMS });
  await run.answer('confirm');
  const { documentId } = (await api.get('/knowledge/search?q=CrashLooping&space=default')).items[0];
  return { api, id, run, documentId };
}
