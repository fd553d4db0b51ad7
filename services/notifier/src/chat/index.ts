import { groupJoined, replyOwed } from '@dod/events';
import { type Job, SECOND } from '@dod/runtime';
import type { Route } from '../channels/channel.ts';
import type { Context } from '../dependencies.ts';
import { cardLane } from './cards.ts';
import { chatsOf } from './chats.ts';
import { greet } from './greeting.ts';
import { handOver } from './hand-over.ts';
import { refreshCards } from './kept-cards.ts';
import { directLane, mentionLane } from './pages.ts';
import { createQuota } from './quota.ts';
import { sendReplies } from './replies.ts';
import { startRounds } from './round.ts';
import { serve } from './send-pending.ts';

/** Returns the routes that lead to the chats, and the jobs to wake when those have new deliveries. */
export function startChats(context: Context): { routes: Route[]; jobs: Job[] } {
  const { config, store, bus, clock, lifetime } = context;
  const chats = chatsOf(config, clock);
  const routes: Route[] = [];
  const jobs: Job[] = [];
  const repliers: Job[] = [];

  for (const chat of chats) {
    const { bot } = chat;
    const within = { ...context, chat, quota: createQuota(chat.name, store, clock) };
    const cards = cardLane(chat);
    const pages = bot ? [directLane(chat), mentionLane(chat)] : [mentionLane(chat)];
    const pagers = pages.map((lane) => startRounds(within, lane.name, (round) => serve(round, lane)));
    const carder = startRounds(within, cards.name, async (round) => {
      await serve(round, cards);
      if (bot) await refreshCards(round);
    });
    routes.push(cards, ...pages);
    jobs.push(carder, ...pagers);
    if (bot) repliers.push(startRounds(within, `${bot}-replies`, (round) => sendReplies(round, bot)));
  }

  const wakeRepliers = async (): Promise<void> => {
    for (const replier of repliers) replier.wake();
  };
  bus.subscribe(lifetime, replyOwed, { batch: wakeRepliers, size: 1000 });
  bus.subscribe(lifetime, groupJoined, { concurrency: 1, each: (joined) => greet(context, joined) });
  const bots = chats.flatMap(({ bot, fallback }) => (bot && !fallback ? bot : []));
  if (bots.length > 0) lifetime.every('hand over', 2 * SECOND, () => handOver(context, bots));
  return { routes, jobs };
}
