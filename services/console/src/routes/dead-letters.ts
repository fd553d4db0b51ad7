import * as z from 'zod';
import { route } from '../http/route.ts';
import { numberIn, pageOf, paging, toPage } from '../paging.ts';

export const deadLetter = z.object({
  id: z.int(),
  at: z.iso.datetime(),
  subject: z.string(),
  error: z.string(),
  item: z.unknown(),
});

export const deadLetterRoutes = [
  route(
    {
      method: 'get',
      path: '/dead-letters',
      name: 'listDeadLetters',
      summary: 'Messages that could not be handled, oldest first',
      role: 'admin',
      query: paging,
      result: pageOf(deadLetter),
    },
    async ({ query: { limit, after = '0' } }, { bus }) => {
      const { items, total } = await bus.deadLetters(limit + 1, numberIn(after));
      return toPage([{ rows: items.map((item) => ({ item, cursor: String(item.id) })), total }], limit);
    },
  ),
  route(
    {
      method: 'post',
      path: '/dead-letters/:id/replay',
      name: 'replayDeadLetter',
      summary: 'Send a message again. If it fails again, it returns under a new id',
      role: 'admin',
      params: z.object({ id: z.coerce.number('expected a number').int().positive() }),
      result: deadLetter.pick({ id: true }),
    },
    async ({ params: { id } }, { bus, store, by }) => {
      await bus.replay(id);
      await store.transaction(async (tx) =>
        tx.audit({ actor: by.name, action: 'dead_letter.replay', details: { id } }),
      );
      return { id };
    },
  ),
];
