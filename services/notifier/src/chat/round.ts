// A chat's work is done in rounds. One copy at a time does each kind, so that it sees the whole backlog.
import { randomUUID } from 'node:crypto';
import type { Limit } from '@dod/channels';
import { type Job, SECOND } from '@dod/runtime';
import { turns } from '@dod/store';
import { and, eq, lt, sql } from 'drizzle-orm';
import { withFewConnections } from '../connections.ts';
import { SWEEP_MS } from '../courier.ts';
import type { Context } from '../dependencies.ts';
import { inTime, SEND_TIMEOUT_MS } from '../in-time.ts';
import type { ConfiguredChat } from './chats.ts';
import type { Quota } from './quota.ts';

/** After this long a round starts no more calls, so that the next can look at what has come since. */
const ROUND_MS = 2 * SECOND;
/** After this long, another copy takes over from a dead one. */
const TURN_MS = ROUND_MS + SEND_TIMEOUT_MS + 3 * SECOND;

interface ChatContext extends Context {
  chat: ConfiguredChat;
  quota: Quota;
}

export interface Round extends ChatContext {
  /** Calls the chat within the limits, or throws `NotNow`. */
  call<T>(limits: Limit[], work: (signal: AbortSignal) => Promise<T>): Promise<T>;
}

/** Nothing was tried: a quota is used up, or the round is over. */
export class NotNow extends Error {}

export function startRounds(context: ChatContext, name: string, work: (round: Round) => Promise<void>): Job {
  const { lifetime, quota } = context;
  const holder = randomUUID();
  const store = withFewConnections(context.store);
  const holdTurn = async (): Promise<boolean> => {
    const turn = { name, holder, until: sql`now() + ${TURN_MS} * interval '1 millisecond'` };
    const setWhere = sql`${lt(turns.until, sql`now()`)} or ${eq(turns.holder, holder)}`;
    const taken = await store.query((db) =>
      db.insert(turns).values(turn).onConflictDoUpdate({ target: turns.name, set: turn, setWhere }).returning(),
    );
    return taken.length > 0;
  };

  return lifetime.every(`deliver to ${name}`, SWEEP_MS, async () => {
    if (!(await holdTurn())) return;
    let endsAt: number | undefined;
    const call: Round['call'] = async (limits, send) => {
      // From the first call, since finding out whom to tell may itself be slow.
      endsAt ??= performance.now() + ROUND_MS;
      if (performance.now() > endsAt || lifetime.signal.aborted) throw new NotNow();
      if (!(await quota.spend(limits)) || !(await holdTurn())) throw new NotNow();
      return inTime(send, lifetime.signal);
    };
    try {
      await work({ ...context, store, call });
    } finally {
      await store.query((db) => db.delete(turns).where(and(eq(turns.name, name), eq(turns.holder, holder))));
    }
  });
}
