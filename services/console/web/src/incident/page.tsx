import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import type { IncidentDetail } from '#wire';
import { useApi } from '../api/hooks.ts';
import { Marks } from '../incidents/row.tsx';
import { isOpen } from '../incidents/standing.ts';
import { useTitle } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Badge, Severity, State } from '../parts/status.tsx';
import { Ago } from '../parts/time.tsx';
import { incident as words } from '../words/incident.ts';
import { language } from '../words/language.ts';
import { shell } from '../words/shell.ts';
import { terms } from '../words/terms.ts';
import { Actions } from './actions.tsx';
import { Advice } from './advice.tsx';
import { Alerts } from './alerts.tsx';
import { Cause } from './cause.tsx';
import { Details } from './details.tsx';
import { Feedback } from './feedback.tsx';
import { Metric } from './metric.tsx';
import { ModelSteps } from './model-steps.tsx';
import { Notes } from './notes.tsx';
import { Plan } from './plan.tsx';
import { Runbooks, Similar } from './precedents.tsx';
import { Risk } from './risk.tsx';
import { Timeline } from './timeline.tsx';

function Whole({ incident }: { incident: IncidentDetail }): ReactNode {
  const { id, title, severity, resolution, plan, decision, diagnosis, agent } = incident;
  return (
    <>
      <div className="headline">
        <span className="row faint">
          <Link href="/incidents">{shell.pages.incidents}</Link> <span aria-hidden="true">/</span> <span>{id}</span>
        </span>
        <h1>{title}</h1>
        <div className="row summary">
          <State state={incident.state} />
          <span className="row">
            <Severity severity={severity} />
            <span aria-hidden="true">{terms.severity[severity]}</span>
          </span>
          <span className="faint">
            {words.opened} <Ago time={incident.createdAt} />
          </span>
          {resolution && !isOpen(incident) && <Badge>{terms.resolution[resolution]}</Badge>}
          <Marks incident={incident} />
        </div>
        <Actions incident={incident} />
      </div>
      {incident.signalLost && isOpen(incident) && <p className="notice warn">{words.signalLost}</p>}
      {agent && (
        <p className={agent.status === 'success' ? 'notice' : 'notice warn'}>
          {words.agent[agent.status]} {agent.reason}
        </p>
      )}
      <div className="columns">
        <div className="stack">
          <Cause incident={incident} />
          {/* The key closes an open dialog when the plan is replaced, so nobody approves what they have not read. */}
          {plan && <Plan key={plan.id} incident={incident} plan={plan} />}
          <Metric incident={incident} />
          {diagnosis && <Advice report={diagnosis} />}
          {diagnosis?.model && <ModelSteps incident={incident} work={diagnosis.model} />}
          <Alerts incident={incident} />
          <Runbooks incident={incident} />
          <Notes incident={incident} />
        </div>
        <div className="stack">
          <Details incident={incident} />
          {decision && <Risk decision={decision} />}
          <Timeline incident={incident} />
          <Similar incident={incident} />
          {diagnosis && <Feedback incident={incident} />}
        </div>
      </div>
    </>
  );
}

export function IncidentPage(): ReactNode {
  const { id: given = '' } = useParams();
  // The event stream names an incident in this form.
  const id = given.replace(/^(?:inc-)?(?=\d+$)/i, 'INC-');
  const detail = useApi<IncidentDetail>(`/incidents/${encodeURIComponent(id)}`, { language });
  useTitle(`${id} ${detail.data?.title ?? ''}`);
  return (
    <div className="page">
      <Loaded query={detail}>{(incident) => <Whole incident={incident} />}</Loaded>
    </div>
  );
}
