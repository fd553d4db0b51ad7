import type { Signal, State } from '@dod/lifecycle';
import { auditRefusals, changeIncident, type Store } from '@dod/store';
import { type Principal, requireRole } from '@dod/teams';

interface Request {
  incidentId: string;
  act: 'ack' | 'resolve' | 'close';
  by: Principal;
  reason?: string;
}

function signalOf({ act, by, reason }: Request): Signal {
  if (act === 'ack') return { type: 'acked', actor: by.name };
  const type = act === 'resolve' ? 'resolved' : 'closed';
  return { type, actor: by.name, reason: `${by.name} ${type} it${reason ? `: ${reason}` : '.'}` };
}

/** A person acknowledges, resolves or closes an incident. */
export function act(store: Store, request: Request): Promise<{ state: State }> {
  const { incidentId, by, reason } = request;
  const entry = { actor: by.name, action: `incident.${request.act}`, incidentId, details: { reason } };
  return auditRefusals(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', `${request.act} an incident`);
      const { state } = await changeIncident(tx, incidentId, signalOf(request));
      tx.audit(entry);
      return { state };
    }),
  );
}
