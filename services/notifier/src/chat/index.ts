import { chatGroupJoinedTask, chatReplyPendingTask } from '@dod/events';
import { type BackgroundJob, SECOND_MS } from '@dod/runtime';
import type { DeliveryRoute } from '../channels/channel.ts';
import type { NotifierContext } from '../dependencies.ts';
import { createCardSendQueue } from './card-queue.ts';
import { createConfiguredChats } from './configured-chats.ts';
import { greetNewGroup } from './greet-new-group.ts';
import { createDirectPageQueue, createMentionQueue } from './page-queues.ts';
import { createRateLimiter } from './rate-limiter.ts';
import { startSendLoop } from './send-loop.ts';
import { sendPendingDeliveries } from './send-pending.ts';
import { sendReplies } from './send-replies.ts';
import { refreshStaleCards } from './sent-cards.ts';
import { sendShiftHandovers } from './shift-handover.ts';

/** Returns the routes that lead to the chats, and the jobs to wake when those have new deliveries. */
export function startChatSenders(context: NotifierContext): { routes: DeliveryRoute[]; jobs: BackgroundJob[] } {
  const { config, store, bus, clock, lifetime } = context;
  const chats = createConfiguredChats(config, clock, context.publicUrl);
  const routes: DeliveryRoute[] = [];
  const jobs: BackgroundJob[] = [];
  const replyJobs: BackgroundJob[] = [];

  for (const chat of chats) {
    const { bot } = chat;
    const chatContext = { ...context, chat, rateLimiter: createRateLimiter(chat.name, store, clock) };
    const cards = createCardSendQueue(chat);
    const pages = bot ? [createDirectPageQueue(chat), createMentionQueue(chat)] : [createMentionQueue(chat)];
    const pageJobs = pages.map((queue) =>
      startSendLoop(chatContext, queue.name, (round) => sendPendingDeliveries({ ...round, queue })),
    );
    const cardJob = startSendLoop(chatContext, cards.name, async (round) => {
      await sendPendingDeliveries({ ...round, queue: cards });
      if (bot) await refreshStaleCards(round);
    });
    routes.push(cards, ...pages);
    jobs.push(cardJob, ...pageJobs);
    if (bot) replyJobs.push(startSendLoop(chatContext, `${bot}-replies`, (round) => sendReplies(round, bot)));
  }

  const wakeReplyJobs = async (): Promise<void> => {
    for (const replyJob of replyJobs) replyJob.wake();
  };
  bus.subscribe(lifetime, chatReplyPendingTask, { batch: wakeReplyJobs, size: 1000 });
  bus.subscribe(lifetime, chatGroupJoinedTask, { concurrency: 1, each: (joined) => greetNewGroup(context, joined) });
  const bots = chats.flatMap(({ bot, fallback }) => (bot && !fallback ? bot : []));
  if (bots.length > 0) lifetime.every('hand over', 2 * SECOND_MS, () => sendShiftHandovers(context, bots));
  return { routes, jobs };
}
