import { auditLog } from '@dod/store';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { optionalFilter, orderByNumber, pageSchema, pagingSchema, readPage } from '../paging.ts';
import { incidentIdSchema, nameSchema, timeSchema } from '../schemas/common.ts';
import { nameFilter, partialNameFilter, partialNameSchema } from '../text-filters.ts';

export const auditEntrySchema = z.object({
  id: z.int(),
  at: timeSchema,
  actor: z.string(),
  action: z.string().describe('A noun and a verb, such as plan.approve'),
  result: z.enum(['ok', 'refused', 'failed']),
  incidentId: z.string().nullable(),
  details: z.record(z.string(), z.unknown()),
});

export const auditRoutes = [
  defineRoute('get', '/audit', {
    name: 'listAuditEntries',
    summary: 'The audit log, newest first',
    role: 'viewer',
    query: pagingSchema.extend({
      incidentId: incidentIdSchema.optional(),
      actor: nameSchema.optional(),
      action: nameSchema.optional(),
      actorLike: partialNameSchema,
      actionLike: partialNameSchema,
    }),
    result: pageSchema(auditEntrySchema),
    handle({ query }, { store }) {
      const where = [
        optionalFilter(auditLog.incidentId, query.incidentId),
        nameFilter(auditLog.actor, query.actor),
        nameFilter(auditLog.action, query.action),
        partialNameFilter(auditLog.actor, query.actorLike),
        partialNameFilter(auditLog.action, query.actionLike),
      ];
      const listing = { table: auditLog, shape: auditEntrySchema, where, order: orderByNumber(auditLog.id) };
      return readPage(store, listing, query);
    },
  }),
];
