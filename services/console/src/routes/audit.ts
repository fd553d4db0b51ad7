import { auditLog } from '@dod/store';
import * as z from 'zod';
import { route } from '../http/route.ts';
import { byNumber, matching, pageOf, paging, readPage } from '../paging.ts';
import { identifier, incidentId, time } from '../shapes/values.ts';

export const auditEntry = z.object({
  id: z.int(),
  at: time,
  actor: z.string(),
  action: z.string().describe('A noun and a verb, such as plan.approve'),
  result: z.enum(['ok', 'refused', 'failed']),
  incidentId: z.string().nullable(),
  details: z.record(z.string(), z.unknown()),
});

export const auditRoutes = [
  route(
    {
      method: 'get',
      path: '/audit',
      name: 'listAuditEntries',
      summary: 'The audit log, newest first',
      role: 'viewer',
      query: paging.extend({
        incidentId: incidentId.optional(),
        actor: identifier.optional(),
        action: identifier.optional(),
      }),
      result: pageOf(auditEntry),
    },
    ({ query }, { store }) => {
      const where = (['incidentId', 'actor', 'action'] as const).map((name) => matching(auditLog[name], query[name]));
      return store.query((db) =>
        readPage(db, { table: auditLog, shape: auditEntry, where, order: byNumber(auditLog.id) }, query),
      );
    },
  ),
];
