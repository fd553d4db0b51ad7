import { defineSchemaMessage, text } from '@dod/runtime';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { createPageSchema, mergePageSlices, paginationQuerySchema, parseNumericCursor } from '../pagination.ts';

export const deadLetterSchema = z.object({
  id: z.int(),
  at: z.iso.datetime(),
  subject: z.string(),
  error: z.string(),
  item: z.unknown(),
});

export const deadLetterRoutes = [
  defineRoute('get', '/dead-letters', {
    name: 'listDeadLetters',
    summary: 'Messages that could not be handled, oldest first',
    role: 'admin',
    query: paginationQuerySchema,
    result: createPageSchema(deadLetterSchema),
    async handle({ query: { limit, after = '0' } }, { bus }) {
      const { items, total } = await bus.deadLetters(limit + 1, parseNumericCursor(after));
      return mergePageSlices([{ rows: items.map((item) => ({ item, cursor: String(item.id) })), total }], limit);
    },
  }),
  defineRoute('post', '/dead-letters/:id/replay', {
    name: 'replayDeadLetter',
    action: 'dead_letter.replay',
    summary: 'Send a message again. If it fails again, it returns under a new id',
    role: 'admin',
    params: z.object({
      id: z.coerce
        .number(defineSchemaMessage(text('expected a number', '应为数字')))
        .int()
        .positive(),
    }),
    result: deadLetterSchema.pick({ id: true }),
    async handle({ params: { id } }, { bus, store, by }) {
      await bus.replay(id);
      await store.transaction(async (tx) =>
        tx.audit({ actor: by.name, action: 'dead_letter.replay', details: { id } }),
      );
      return { id };
    },
  }),
];
