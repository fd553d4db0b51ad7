import type { ReactNode } from 'react';
import type { NodeCommand, Page } from '#wire';
import { call } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { useRole } from '../api/session.ts';
import { Deed } from '../parts/deed.tsx';
import { Card } from '../parts/layout.tsx';
import { IncidentLink } from '../parts/text.tsx';
import { plan } from '../words/plan.ts';
import { runs } from '../words/runs.ts';

/** Node commands that the audit was not sure of. Nothing is shown while none waits. */
export function WaitingCommands(): ReactNode {
  const { data } = useApi<Page<Omit<NodeCommand, 'output'>>>('/commands', { status: 'waiting' });
  const mayApprove = useRole('admin');
  const mayReject = useRole('operator');
  if (!data?.total) return null;
  return (
    <Card title={runs.commands} flush>
      <ul className="list">
        {data.items.map(({ id, command, cluster, incidentId, reason, opinion }) => (
          <li key={id} className="stack tight">
            <pre>{command}</pre>
            <p className="faint">
              {incidentId && <IncidentLink id={incidentId} />} {reason} {opinion}
            </p>
            <div className="row">
              {mayApprove && (
                <Deed
                  label={plan.approve}
                  title={plan.approveTitle}
                  act={() => call('POST', `/commands/${id}/approve`)}
                >
                  <pre>{command}</pre>
                  {cluster && <p className="faint">{plan.where(cluster)}</p>}
                  <p>{runs.commandHint}</p>
                </Deed>
              )}
              {mayReject && <Deed label={plan.reject} act={() => call('POST', `/commands/${id}/reject`)} />}
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
