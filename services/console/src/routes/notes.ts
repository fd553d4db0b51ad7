import { getDuplicateWriteWindowStart, notes, takeAdvisoryLock } from '@dod/store';
import { and, eq, gt } from 'drizzle-orm';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { createPageSchema, pickColumns } from '../pagination.ts';
import { incidentIdParamsSchema } from '../schemas/common.ts';
import { noteSchema } from '../schemas/incident.ts';
import { readIncidentNotes, requireIncident } from './read-incident-detail.ts';

export const noteRoutes = [
  defineRoute('get', '/incidents/:id/notes', {
    name: 'listNotes',
    summary: "An incident's notes, oldest first, on one page",
    role: 'viewer',
    params: incidentIdParamsSchema,
    result: createPageSchema(noteSchema),
    handle: ({ params: { id } }, { store }) =>
      store.query(async (db) => {
        await requireIncident(db, id);
        const items = await readIncidentNotes(db, id);
        return { items, total: items.length, next: null };
      }),
  }),
  defineRoute('post', '/incidents/:id/notes', {
    name: 'addNote',
    action: 'incident.note',
    summary: 'Write something down about an incident, in any state',
    role: 'operator',
    params: incidentIdParamsSchema,
    body: z.object({ text: z.string().trim().min(1).max(10_000) }),
    status: 201,
    result: noteSchema,
    handle: ({ params: { id }, body }, { store, redact, by }) =>
      store.transaction(async (tx) => {
        await requireIncident(tx.db, id);
        await takeAdvisoryLock(tx, `notes ${id}`);
        const note = { incidentId: id, author: by.name, text: redact(body.text) };
        const isRepeat = and(
          eq(notes.incidentId, id),
          eq(notes.author, note.author),
          eq(notes.text, note.text),
          gt(notes.createdAt, getDuplicateWriteWindowStart(tx.now)),
        );
        const [earlier] = await tx.db.select(pickColumns(notes, noteSchema)).from(notes).where(isRepeat);
        if (earlier) return earlier;
        const [added] = await tx.db
          .insert(notes)
          .values({ ...note, createdAt: tx.now })
          .returning(pickColumns(notes, noteSchema));
        tx.audit({ actor: by.name, action: 'incident.note', incidentId: id });
        return added;
      }),
  }),
];
