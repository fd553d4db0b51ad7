// Starts the console for tests of the API and the CLI. Helpers create incidents in place of diagnose and the executor.
import { alertReceivedTask, previewActionsRequest } from '@dod/events';
import { createLifetime, untranslatedText } from '@dod/runtime';
import { applyIncidentSignals, diagnoses, lockIncident, observations } from '@dod/store';
import { eventually, startSystem } from './index.ts';

const PREVIEW = {
  uid: 'uid-1',
  priors: { image: 'registry.lab/app:2' },
  diff: [
    { path: 'spec.template.spec.containers[app].image', before: 'registry.lab/app:2', after: 'registry.lab/app:1' },
  ],
  reduces: false,
  undoable: true,
  overwrittenBy: [
    { by: 'argocd' as const, warning: 'Argo CD will overwrite this.', sourceChange: 'image: registry.lab/app:1' },
  ],
};

export type ConsoleSystem = Awaited<ReturnType<typeof startConsoleSystem>>;

export async function startConsoleSystem(config = {}) {
  const system = await startSystem({ config, services: ['correlate', 'safety-audit', 'console'] });
  const lifetime = createLifetime(() => {});
  system.bus.answer(lifetime, previewActionsRequest, async ({ actions }) => actions.map(() => PREVIEW));

  const call = (method: string, path: string, body?: unknown, token?: string | null) =>
    system.api(method, `/api/v1${path}`, body, token);
  const get = async (path: string) => (await call('GET', path)).body;

  /** Fires `count` alerts about one Deployment, and gives their incident's id. */
  async function fire(
    deployment: string,
    { count = 1, name = 'CrashLooping', summary = `${deployment} is crashing` } = {},
  ) {
    const now = system.clock.now().getTime();
    const notices = Array.from({ length: count }, (_, index) => ({
      source: 'alertmanager' as const,
      cluster: '',
      fingerprint: `${deployment}-${index}`,
      status: 'firing' as const,
      severity: 'warning' as const,
      name,
      labels: { alertname: name, namespace: 'shop', deployment, replica: String(index) },
      annotations: { summary },
      startsAt: now,
      endsAt: null,
      url: '',
      receivedAt: now,
    }));
    await system.bus.publish(alertReceivedTask, 'normal', notices);
    return eventually(async () => {
      const { items } = await get(`/alerts?fingerprint=${deployment}-${count - 1}`);
      if (!(Date.parse(items[0]?.startsAt) >= now)) throw new Error('The alerts are not stored yet');
      return items[0].incidentId as string;
    });
  }

  /** Opens an incident whose rollback waits for an admin. */
  async function createPlannedIncident(deployment: string, quote = 'FATAL: no route to the database') {
    const id = await fire(deployment);
    const target = { kind: 'Deployment' as const, namespace: 'shop', name: deployment };
    const actions = [{ type: 'rollback' as const, target, toRevision: 1 }];
    const rootCause = `Revision 2 of ${deployment} exits at start.`;
    const evidence = [{ source: 'logs', quote }];
    const finding = {
      cause: 'bad-rollout',
      signature: `${deployment}/bad-rollout`,
      resource: target,
      foundBy: 'code' as const,
      rootCause,
      confidence: 0.95,
      evidence,
      affects: [],
      outage: false,
      fix: actions,
    };
    const report = { status: 'completed' as const, findings: [finding], recommendations: [], limitations: [] };
    await system.store.transaction(async (tx) => {
      const incident = await lockIncident(tx, id);
      const [row] = await tx.db.insert(diagnoses).values({ incidentId: id, createdAt: tx.now, report }).returning();
      await tx.db.insert(observations).values({ diagnosisId: row!.id, source: 'logs', text: `starting\n${quote}` });
      await applyIncidentSignals(
        tx,
        { ...incident, proposal: { kind: 'fix', actions } },
        {
          type: 'diagnosed',
          round: incident.round,
          fault: `${deployment}/bad-rollout`,
          reason: untranslatedText(rootCause),
        },
      );
    });
    return eventually(async () => ({ id, planId: (await get(`/incidents/${id}`)).plan.id as string }));
  }

  return {
    system,
    call,
    get,
    fire,
    createPlannedIncident,
    token: async (name: string, role: string, expiresIn?: string) =>
      (await call('POST', '/tokens', { name, role, expiresIn })).body,
    async stop() {
      await lifetime.stop();
      await system.stop();
    },
  };
}
