import type { actOnIncident } from '@dod/events';
import type { Signal, State } from '@dod/lifecycle';
import { auditRefusals, changeIncident, type Store } from '@dod/store';
import { requireRole } from '@dod/teams';

type Request = ReturnType<typeof actOnIncident.input.parse>;

const SIGNALS = { escalate: 'escalated', resolve: 'resolved', close: 'closed' } as const;

function signalOf(request: Request): Signal {
  const actor = request.by.name;
  if (request.act === 'assign') return { type: 'assigned', actor, assignee: request.assignee };
  if (request.act === 'snooze') return { type: 'snoozed', actor, durationMs: request.duration };
  if (request.act === 'ack') return { type: 'acked', actor, unlessOwned: request.unlessOwned };
  const type = SIGNALS[request.act];
  return { type, actor, reason: `${actor} ${type} it${request.reason ? `: ${request.reason}` : '.'}` };
}

/** What a person does to an incident, other than deciding on its plan. */
export function act(store: Store, request: Request): Promise<{ state: State }> {
  const { incidentId, by, act: deed, ...details } = request;
  const entry = { actor: by.name, action: `incident.${deed}`, incidentId, details };
  return auditRefusals(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', `${deed} an incident`);
      const { state } = await changeIncident(tx, incidentId, signalOf(request));
      tx.audit(entry);
      return { state };
    }),
  );
}
