import { type ReactNode, use } from 'react';
import type { IncidentDetail } from '#wire';
import { API, call } from '../api/client.ts';
import { Session, useRole } from '../api/session.ts';
import { isOpen } from '../incidents/standing.ts';
import { Deed } from '../parts/deed.tsx';
import { Field, type Fields, ReasonField } from '../parts/form.tsx';
import { Icon } from '../parts/icon.tsx';
import { DurationField, SilenceFields } from '../silences/fields.tsx';
import { incident as words } from '../words/incident.ts';
import { incidents } from '../words/incidents.ts';
import { language } from '../words/language.ts';

function Deeds({ incident }: { incident: IncidentDetail }): ReactNode {
  const { id, state, ackedBy, parentId } = incident;
  const me = use(Session);
  const post = (deed: string) => (fields: Fields) => call('POST', `/incidents/${id}/${deed}`, fields);
  if (!isOpen(incident)) {
    return (
      state === 'RESOLVED' && (
        <Deed label={words.close} act={post('close')}>
          <p>{words.closeHint}</p>
          <ReasonField />
        </Deed>
      )
    );
  }
  return (
    <>
      {ackedBy !== me.name && <Deed label={incidents.ack} icon="check" shortcut="a" act={post('ack')} />}
      <Deed
        label={incidents.silence}
        title={incidents.silenceTitle(id)}
        shortcut="s"
        act={(fields) => call('POST', '/silences', { ...fields, incidentId: id })}
      >
        <p>{incidents.silenceHint}</p>
        <SilenceFields />
      </Deed>
      {/* A linked incident pages nobody. */}
      {!parentId && (
        <>
          <Deed label={words.snooze} act={post('snooze')}>
            <DurationField usual="30m" />
          </Deed>
          <Deed label={words.assign} act={post('assign')}>
            <Field label={words.assignee} name="assignee" type="email" required />
          </Deed>
          <Deed label={words.escalate} act={post('escalate')}>
            <p>{words.escalateHint}</p>
            <ReasonField />
          </Deed>
        </>
      )}
      <Deed label={words.resolve} act={post('resolve')}>
        <p>{words.resolveHint}</p>
        <ReasonField />
      </Deed>
    </>
  );
}

export function Actions({ incident }: { incident: IncidentDetail }): ReactNode {
  return (
    <div className="row actions">
      {useRole('operator') && <Deeds incident={incident} />}
      <a className="button" href={`${API}/incidents/${incident.id}/postmortem?language=${language}`} download>
        <Icon name="download" />
        {words.postmortem}
      </a>
    </div>
  );
}
