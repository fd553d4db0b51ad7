// Stores and approves plans directly, so that the executor's tests choose the plan and the moment of approval.

import { resolveTeamPolicy } from '@dod/config';
import { planApprovedTask, previewActionsRequest } from '@dod/events';
import { openIncident } from '@dod/lifecycle';
import { hashPlan } from '@dod/procedures';
import { untranslatedText } from '@dod/runtime';
import {
  applyIncidentSignals,
  approvals,
  auditLog,
  findIncident,
  journal,
  plans,
  runs,
  saveIncidentChanges,
} from '@dod/store';
import { eq } from 'drizzle-orm';
import type { System } from './system.ts';

let lastNumber = 0;

async function newIncident({ store }: System) {
  const number = ++lastNumber;
  const id = `INC-${number}`;
  const about = { id, number, title: id, groupKey: id, cluster: '', namespace: null, subject: null, labels: {} };
  const counts = { team: null, alertCount: 1, firingCount: 1, silencedCount: 0, proposal: null };
  await store.transaction((tx) => {
    const opening = { severity: 'warning', summary: false, reason: untranslatedText('An alert fired.') } as const;
    const fields = { ...about, ...counts, createdAt: tx.now };
    return saveIncidentChanges(tx, [openIncident(fields, opening, [], resolveTeamPolicy(tx.config, null), tx.now)]);
  });
  return id;
}

/** Dry-runs the actions and stores them as a plan, by default for an incident of its own. */
export async function proposePlan(system: System, actions: any[], { kind = 'fix', incidentId = '' } = {}) {
  const { store, bus, clock } = system;
  const previews = await bus.ask(previewActionsRequest, { cluster: '', actions });
  incidentId ||= await newIncident(system);
  const planId = `${kind}-${incidentId}`;
  const draft = { id: planId, incidentId, kind: kind as 'fix', cluster: '', actions, previews };
  const hash = hashPlan(draft);
  await store.query((db) => db.insert(plans).values({ ...draft, hash, status: 'proposed', createdAt: clock.now() }));
  const incident = async () => (await store.query((db) => findIncident(db, incidentId)))!;

  return {
    planId,
    incidentId,
    previews,
    incident,
    /** `announced: false` stores the approval without publishing it, as if the message had been lost. */
    approve: ({ unattended = false, announced = true } = {}) =>
      store.transaction(async (tx) => {
        const targets = previews.map(({ uid, priors }) => ({ target: uid, uid, priors }));
        const approval = { planId, incidentId, planHash: hash, targets, unattended, approver: 'admin@example.com' };
        await tx.db.insert(approvals).values({ ...approval, createdAt: tx.now });
        await applyIncidentSignals(tx, incidentId, {
          type: 'approved',
          planId,
          sop: false,
          reason: untranslatedText('Approved.'),
        });
        if (announced) tx.emit(planApprovedTask, 'critical', { incidentId, planId });
      }),
    /** The run, once it has ended. */
    async ended() {
      const [run] = await store.query((db) => db.select().from(runs).where(eq(runs.planId, planId)));
      return run?.status === 'running' ? undefined : run;
    },
    journal: () => store.query((db) => db.select().from(journal).where(eq(journal.runId, planId)).orderBy(journal.id)),
    audit: () =>
      store.query((db) => db.select().from(auditLog).where(eq(auditLog.incidentId, incidentId)).orderBy(auditLog.id)),
    proposeUndo: async () => proposePlan(system, (await incident()).proposal!.actions, { kind: 'undo', incidentId }),
  };
}

export type ProposedPlan = Awaited<ReturnType<typeof proposePlan>>;
