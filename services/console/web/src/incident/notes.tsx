import type { ReactNode } from 'react';
import type { IncidentDetail } from '#wire';
import { call } from '../api/client.ts';
import { useWrite } from '../api/hooks.ts';
import { useRole } from '../api/session.ts';
import { type Fields, submitted } from '../parts/form.tsx';
import { Card } from '../parts/layout.tsx';
import { Refused } from '../parts/loaded.tsx';
import { Ago } from '../parts/time.tsx';
import { incident as words } from '../words/incident.ts';

const LONGEST_NOTE = 10_000;

export function Notes({ incident: { id, notes } }: { incident: IncidentDetail }): ReactNode {
  const mayWrite = useRole('operator');
  const write = useWrite((fields: Fields) => call('POST', `/incidents/${id}/notes`, fields));
  const onSubmit = submitted((fields, form) => {
    if (fields.text) write.mutate(fields, { onSuccess: () => form.reset() });
  });
  return (
    <Card title={words.notes}>
      {notes.map((note) => (
        <div key={note.id}>
          <p className="faint">
            {note.author} · <Ago time={note.createdAt} />
          </p>
          <p className="prose">{note.text}</p>
        </div>
      ))}
      {!mayWrite && notes.length === 0 && <p className="faint">{words.noNotes}</p>}
      {mayWrite && (
        <form className="stack tight" onSubmit={onSubmit}>
          <textarea name="text" aria-label={words.note} placeholder={words.note} maxLength={LONGEST_NOTE} required />
          <Refused error={write.error} />
          <div className="row end">
            <button type="submit" disabled={write.isPending}>
              {words.saveNote}
            </button>
          </div>
        </form>
      )}
    </Card>
  );
}
