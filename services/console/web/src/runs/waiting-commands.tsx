import type { ReactNode } from 'react';
import type { NodeCommand, Page } from '#api-types';
import { postTo } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { ActionButton } from '../components/action-button.tsx';
import { Card } from '../components/layout.tsx';
import { IncidentLink } from '../components/text.tsx';
import { planText, runText } from '../messages/index.ts';

/** Node commands that the audit was not sure of. Nothing is shown while none waits. */
export function WaitingCommands(): ReactNode {
  const { data } = useApiQuery<Page<Omit<NodeCommand, 'output'>>>('/commands', { status: 'waiting' });
  if (!data?.total) return null;
  return (
    <Card title={runText.commands} flush>
      <ul className="list">
        {data.items.map(({ id, command, cluster, incidentId, reason, opinion }) => (
          <li key={id} className="stack tight">
            <pre>{command}</pre>
            <p className="muted">
              {incidentId && <IncidentLink id={incidentId} />} {reason} {opinion}
            </p>
            <div className="row">
              <ActionButton
                minRole="admin"
                label={planText.approve}
                title={planText.approveTitle}
                action={postTo(`/commands/${id}/approve`)}
              >
                <pre>{command}</pre>
                {cluster && <p className="muted">{planText.where(cluster)}</p>}
                <p>{runText.commandHint}</p>
              </ActionButton>
              <ActionButton label={planText.reject} action={postTo(`/commands/${id}/reject`)} />
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
