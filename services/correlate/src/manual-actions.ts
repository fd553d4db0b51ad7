import type { actOnIncidentRequest } from '@dod/events';
import { type IncidentSignal, type IncidentState, isOpenState } from '@dod/lifecycle';
import { composeText, joinSentences, Refusal, type Text, text } from '@dod/runtime';
import {
  applyIncidentSignals,
  findLatestActor,
  history,
  type Incident,
  lockIncident,
  repeatsLatestAct,
  runAndAuditRefusal,
  type Store,
  type Tx,
} from '@dod/store';
import { requireRole } from '@dod/teams';
import { sql } from 'drizzle-orm';

type Request = ReturnType<typeof actOnIncidentRequest.input.parse>;

const SIGNALS = { escalate: 'escalated', resolve: 'resolved', close: 'closed' } as const;
/** The acts that count once when they are repeated. A second escalation is not among them: it pages the next person. */
const REPEATABLE = new Set<Request['act']>(['assign', 'snooze']);
const ACTIONS: Record<Request['act'], Text> = {
  ack: text('ack an incident', '认领事件'),
  assign: text('assign an incident', '转交事件'),
  snooze: text('snooze an incident', '推迟呼叫'),
  escalate: text('escalate an incident', '升级事件'),
  resolve: text('resolve an incident', '将事件标记为解决'),
  close: text('close an incident', '关闭事件'),
};
const OUTCOMES = {
  escalated: text('escalated it', '升级了此事件'),
  resolved: text('resolved it', '已将事件标记为解决'),
  closed: text('closed it', '关闭了此事件'),
};

function toSignal(request: Request): IncidentSignal {
  const actor = request.by.name;
  if (request.act === 'assign') return { type: 'assigned', actor, assignee: request.assignee };
  if (request.act === 'snooze') return { type: 'snoozed', actor, durationMs: request.duration };
  if (request.act === 'ack') return { type: 'acked', actor, unlessOwned: request.unlessOwned };
  const type = SIGNALS[request.act];
  const note = request.reason ? text(`: ${request.reason}`, `：${request.reason}`) : text('.', '。');
  const sentence = (t: (part: Text) => string): string => `${actor} ${t(OUTCOMES[type])}${t(note)}`;
  return { type, actor, reason: composeText(sentence, sentence) };
}

/** Adds who ended the incident to a refusal that comes of its having ended. */
async function nameWhoEnded({ db }: Tx, { id, state }: Incident, error: unknown): Promise<never> {
  if (!(error instanceof Refusal && error.code === 'conflict') || isOpenState(state)) throw error;
  const by = await findLatestActor(db, id, sql`${history.from} <> ${history.to}`);
  const outcome = OUTCOMES[state === 'CLOSED' ? 'closed' : 'resolved'];
  throw new Refusal('conflict', joinSentences(error.text, text(`${by} ${outcome.en}.`, `${by} ${outcome['zh-CN']}。`)));
}

/** What a person does to an incident, other than deciding on its plan. */
export function applyManualAction(store: Store, request: Request): Promise<{ state: IncidentState }> {
  const { incidentId, by, act: action, ...details } = request;
  const entry = { actor: by.name, action: `incident.${action}`, incidentId, details };
  return runAndAuditRefusal(store, entry, () =>
    store.transaction(async (tx) => {
      requireRole(by, 'operator', ACTIONS[action]);
      const before = await lockIncident(tx, incidentId);
      if (REPEATABLE.has(action) && isOpenState(before.state) && (await repeatsLatestAct(tx, entry)))
        return { state: before.state };
      const { state, version } = await applyIncidentSignals(tx, before, toSignal(request)).catch((error: unknown) =>
        nameWhoEnded(tx, before, error),
      );
      if (version !== before.version) tx.audit(entry);
      return { state };
    }),
  );
}
