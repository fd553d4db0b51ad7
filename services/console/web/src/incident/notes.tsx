import { type ReactNode, useCallback } from 'react';
import type { IncidentDetail } from '#api-types';
import { createPostSubmitter } from '../api/client.ts';
import { useApiMutation } from '../api/hooks.ts';
import { useHasRole } from '../api/session.ts';
import { createSubmitHandler, type FormValues } from '../components/form.tsx';
import { discardFormDraft, restoreFormDraft, saveFormDraft } from '../components/form-drafts.ts';
import { Card } from '../components/layout.tsx';
import { ErrorNotice } from '../components/query-boundary.tsx';
import { RelativeTime } from '../components/time.tsx';
import { incidentPageLabels } from '../messages/index.ts';

const MAX_NOTE_LENGTH = 10_000;

export function NotesCard({ incident: { id, notes } }: { incident: IncidentDetail }): ReactNode {
  const mayWrite = useHasRole('operator');
  const key = `note ${id}`;
  const write = useApiMutation(async (fields: FormValues) => {
    await createPostSubmitter(`/incidents/${id}/notes`)(fields);
    discardFormDraft(key);
  });
  const restore = useCallback((form: HTMLFormElement | null) => restoreFormDraft(key, form), [key]);
  const onSubmit = createSubmitHandler((fields, form) => {
    if (fields.text && !write.isPending) write.mutate(fields, { onSuccess: () => form.reset() });
  });
  return (
    <Card title={incidentPageLabels.notes}>
      {notes.map((note) => (
        <div key={note.id}>
          <p className="muted">
            {note.author} · <RelativeTime time={note.createdAt} />
          </p>
          <p className="prose">{note.text}</p>
        </div>
      ))}
      {!mayWrite && notes.length === 0 && <p className="muted">{incidentPageLabels.noNotes}</p>}
      {mayWrite && (
        <form
          ref={restore}
          onChange={({ currentTarget }) => saveFormDraft(key, currentTarget)}
          className="stack tight"
          onSubmit={onSubmit}
        >
          <textarea
            name="text"
            aria-label={incidentPageLabels.note}
            placeholder={incidentPageLabels.note}
            maxLength={MAX_NOTE_LENGTH}
            readOnly={write.isPending}
            required
          />
          <ErrorNotice error={write.error} />
          <div className="row end">
            <button type="submit" disabled={write.isPending}>
              {incidentPageLabels.saveNote}
            </button>
          </div>
        </form>
      )}
    </Card>
  );
}
