import { resolveTeamPolicy } from '@dod/config';
import type { fixTargetRequest } from '@dod/events';
import { isOpenState, openIncident } from '@dod/lifecycle';
import { text } from '@dod/runtime';
import { incidents, runAndAuditRefusal, type Store, saveIncidentChanges, type Tx, takeAdvisoryLock } from '@dod/store';
import { requireRole } from '@dod/teams';
import { desc, eq } from 'drizzle-orm';
import { allocateIncidentNumbers } from './alert-batch-queries.ts';
import { getIncidentIdentity } from './incident-identity.ts';

type Request = ReturnType<typeof fixTargetRequest.input.parse>;

const NAME = 'FixRequested';

/** It is in the group of the target's alerts, so one that fires later joins it. */
async function findOrOpenIncident(tx: Tx, { by, cluster, target }: Request): Promise<string> {
  const { kind, namespace, name } = target;
  const labels = { alertname: NAME, ...(namespace && { namespace }), [kind.toLowerCase()]: name };
  const identity = getIncidentIdentity(tx.config, { cluster, name: NAME, labels });
  const [latest] = await tx.db
    .select()
    .from(incidents)
    .where(eq(incidents.groupKey, identity.groupKey))
    .orderBy(desc(incidents.number))
    .limit(1);
  if (latest && isOpenState(latest.state)) return latest.id;

  const [number = 0] = await allocateIncidentNumbers(tx, 1);
  const id = `INC-${number}`;
  const counts = { alertCount: 0, firingCount: 0, silencedCount: 0 };
  const fields = {
    ...identity,
    ...counts,
    labels,
    id,
    number,
    createdAt: tx.now,
    proposal: null,
    requestedBy: by.name,
  };
  const reason = text(`${by.name} asked for a fix.`, `${by.name} 请求了修复。`);
  const policy = resolveTeamPolicy(tx.config, identity.team);
  await saveIncidentChanges(tx, [
    openIncident(fields, { severity: 'warning', summary: false, reason }, [], policy, tx.now),
  ]);
  return id;
}

/** A plan needs an incident, so a person who asks for a fix gets the open one of that target, or a new one. */
export function openIncidentForFix(store: Store, request: Request): Promise<{ incidentId: string }> {
  const { by, ...details } = request;
  const entry = { actor: by.name, action: 'fix.request', details };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', text('ask for a fix', '请求修复'));
      await takeAdvisoryLock(tx, 'correlate');
      const incidentId = await findOrOpenIncident(tx, request);
      tx.audit({ ...entry, incidentId });
      return { incidentId };
    }),
  );
}
