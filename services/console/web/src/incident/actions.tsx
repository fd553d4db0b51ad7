import { type ReactNode, use } from 'react';
import type { IncidentDetail } from '#api-types';
import { API_ROOT, createPostSubmitter, type FormSubmitter } from '../api/client.ts';
import { CurrentUserContext } from '../api/session.ts';
import { ActionButton } from '../components/action-button.tsx';
import { InputField, ReasonField } from '../components/form.tsx';
import { Icon } from '../components/icon.tsx';
import { isOpen } from '../incidents/state-predicates.ts';
import { language } from '../language.ts';
import { incidentListLabels, incidentPageLabels } from '../messages/index.ts';
import { DurationField, SilenceFields } from '../silences/fields.tsx';

function OperatorActions({ incident }: { incident: IncidentDetail }): ReactNode {
  const { id, state, ackedBy, assignee, parentId } = incident;
  const me = use(CurrentUserContext);
  const post = (action: string): FormSubmitter => createPostSubmitter(`/incidents/${id}/${action}`);
  const owner = ackedBy ?? assignee;
  const colleague = owner?.toLowerCase() === me.name.toLowerCase() ? null : owner;
  if (!isOpen(incident)) {
    return (
      state === 'RESOLVED' && (
        <ActionButton label={incidentPageLabels.close} action={post('close')}>
          <p>{incidentPageLabels.closeHint}</p>
          <ReasonField />
        </ActionButton>
      )
    );
  }
  return (
    <>
      {ackedBy !== me.name && (
        <ActionButton
          label={incidentListLabels.ack}
          icon="check"
          shortcut="a"
          action={createPostSubmitter(`/incidents/${id}/ack`, { unlessOwned: !colleague })}
        >
          {colleague && <p>{incidentListLabels.takeOver(colleague)}</p>}
        </ActionButton>
      )}
      <ActionButton
        label={incidentListLabels.silence}
        title={incidentListLabels.silenceTitle(id)}
        shortcut="s"
        action={createPostSubmitter('/silences', { incidentId: id })}
      >
        <p>{incidentListLabels.silenceHint}</p>
        <SilenceFields />
      </ActionButton>
      {/* A linked incident pages nobody. */}
      {!parentId && (
        <>
          <ActionButton label={incidentPageLabels.snooze} action={post('snooze')}>
            <DurationField usual="30m" />
          </ActionButton>
          <ActionButton label={incidentPageLabels.assign} action={post('assign')}>
            <InputField label={incidentPageLabels.assignee} name="assignee" type="email" required />
          </ActionButton>
          <ActionButton label={incidentPageLabels.escalate} action={post('escalate')}>
            <p>{incidentPageLabels.escalateHint}</p>
            <ReasonField />
          </ActionButton>
        </>
      )}
      <ActionButton label={incidentPageLabels.resolve} action={post('resolve')}>
        <p>{incidentPageLabels.resolveHint}</p>
        <ReasonField />
      </ActionButton>
    </>
  );
}

export function IncidentActions({ incident }: { incident: IncidentDetail }): ReactNode {
  return (
    <div className="row actions">
      <OperatorActions incident={incident} />
      <a className="button" href={`${API_ROOT}/incidents/${incident.id}/postmortem?language=${language}`} download>
        <Icon name="download" />
        {incidentPageLabels.postmortem}
      </a>
    </div>
  );
}
