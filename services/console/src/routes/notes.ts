import { notes } from '@dod/store';
import * as z from 'zod';
import { route } from '../http/route.ts';
import { pageOf, shown } from '../paging.ts';
import { note } from '../shapes/incident.ts';
import { byIncidentId } from '../shapes/values.ts';
import { readIncident, readNotes } from './incident-detail.ts';

export const noteRoutes = [
  route(
    {
      method: 'get',
      path: '/incidents/:id/notes',
      name: 'listNotes',
      summary: "An incident's notes, oldest first, on one page",
      role: 'viewer',
      params: byIncidentId,
      result: pageOf(note),
    },
    ({ params: { id } }, { store }) =>
      store.query(async (db) => {
        await readIncident(db, id);
        const items = await readNotes(db, id);
        return { items, total: items.length, next: null };
      }),
  ),
  route(
    {
      method: 'post',
      path: '/incidents/:id/notes',
      name: 'addNote',
      summary: 'Write something down about an incident, in any state',
      role: 'operator',
      params: byIncidentId,
      body: z.object({ text: z.string().trim().min(1).max(10_000) }),
      status: 201,
      result: note,
    },
    ({ params: { id }, body }, { store, redact, by }) =>
      store.transaction(async (tx) => {
        await readIncident(tx.db, id);
        const [added] = await tx.db
          .insert(notes)
          .values({ incidentId: id, createdAt: tx.now, author: by.name, text: redact(body.text) })
          .returning(shown(notes, note));
        tx.audit({ actor: by.name, action: 'incident.note', incidentId: id });
        return added;
      }),
  ),
];
