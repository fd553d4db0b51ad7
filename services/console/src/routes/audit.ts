import { auditLog } from '@dod/store';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { nameFilterSql, partialNameFilterSql, partialNameSchema } from '../name-filters.ts';
import { createPageSchema, optionalFilterSql, orderByNumber, paginationQuerySchema, readPage } from '../pagination.ts';
import { incidentIdSchema, nameSchema, timeSchema } from '../schemas/common.ts';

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
    query: paginationQuerySchema.extend({
      incidentId: incidentIdSchema.optional(),
      actor: nameSchema.optional(),
      action: nameSchema.optional(),
      actorLike: partialNameSchema,
      actionLike: partialNameSchema,
    }),
    result: createPageSchema(auditEntrySchema),
    handle({ query }, { store }) {
      const where = [
        optionalFilterSql(auditLog.incidentId, query.incidentId),
        nameFilterSql(auditLog.actor, query.actor),
        nameFilterSql(auditLog.action, query.action),
        partialNameFilterSql(auditLog.actor, query.actorLike),
        partialNameFilterSql(auditLog.action, query.actionLike),
      ];
      const listing = { table: auditLog, shape: auditEntrySchema, where, order: orderByNumber(auditLog.id) };
      return readPage(store, listing, query);
    },
  }),
];
