// Sends to a chat in short rounds. One replica at a time holds each loop's lease, so that it sees the whole backlog.
import { randomUUID } from 'node:crypto';
import type { RateLimit } from '@dod/channels';
import { type BackgroundJob, SECOND_MS } from '@dod/runtime';
import { jobLeases } from '@dod/store';
import { and, eq, lt, sql } from 'drizzle-orm';
import { DELIVERY_POLL_INTERVAL_MS } from '../delivery-workers.ts';
import type { NotifierContext } from '../dependencies.ts';
import { limitStoreConnections } from '../limit-store-connections.ts';
import { SEND_TIMEOUT_MS, withSendTimeout } from '../send-timeout.ts';
import type { ConfiguredChat } from './configured-chats.ts';
import type { RateLimiter } from './rate-limiter.ts';

/** After this long a round starts no more calls, so that the next can look at what has come since. */
const ROUND_MS = 2 * SECOND_MS;
/** After this long, another replica takes over from a dead one. */
const LEASE_MS = ROUND_MS + SEND_TIMEOUT_MS + 3 * SECOND_MS;

interface ChatContext extends NotifierContext {
  chat: ConfiguredChat;
  rateLimiter: RateLimiter;
}

export interface ChatSendRound extends ChatContext {
  /** Calls the chat within the limits, or throws `NotNow`. */
  call<T>(limits: RateLimit[], work: (signal: AbortSignal) => Promise<T>): Promise<T>;
}

/** Nothing was tried: a quota is used up, or the round is over. */
export class SendDeferredError extends Error {}

export function startSendLoop(
  context: ChatContext,
  name: string,
  work: (round: ChatSendRound) => Promise<void>,
): BackgroundJob {
  const { lifetime, rateLimiter } = context;
  const holder = randomUUID();
  const store = limitStoreConnections(context.store);
  const renewLease = async (): Promise<boolean> => {
    const turn = { name, holder, until: sql`now() + ${LEASE_MS} * interval '1 millisecond'` };
    const setWhere = sql`${lt(jobLeases.until, sql`now()`)} or ${eq(jobLeases.holder, holder)}`;
    const taken = await store.query((db) =>
      db.insert(jobLeases).values(turn).onConflictDoUpdate({ target: jobLeases.name, set: turn, setWhere }).returning(),
    );
    return taken.length > 0;
  };

  return lifetime.every(`deliver to ${name}`, DELIVERY_POLL_INTERVAL_MS, async () => {
    if (!(await renewLease())) return;
    let endsAt: number | undefined;
    const call: ChatSendRound['call'] = async (limits, send) => {
      // The round is timed from its first call, because looking up the recipients may itself be slow.
      endsAt ??= performance.now() + ROUND_MS;
      if (performance.now() > endsAt || lifetime.signal.aborted) throw new SendDeferredError();
      if (!(await rateLimiter.tryAcquire(limits)) || !(await renewLease())) throw new SendDeferredError();
      return withSendTimeout(send, lifetime.signal);
    };
    try {
      await work({ ...context, store, call });
    } finally {
      await store.query((db) =>
        db.delete(jobLeases).where(and(eq(jobLeases.name, name), eq(jobLeases.holder, holder))),
      );
    }
  });
}
