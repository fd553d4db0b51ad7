import type { ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import type { IncidentDetail } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { useDocumentTitle } from '../components/layout.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { IncidentStateLabel, SeverityIcon } from '../components/status-indicators.tsx';
import { RelativeTime } from '../components/time.tsx';
import { IncidentBadges } from '../incidents/row.tsx';
import { isOpen } from '../incidents/state-predicates.ts';
import { language } from '../language.ts';
import { commonLabels, enumLabels, incidentPageLabels } from '../messages/index.ts';
import { IncidentActions } from './actions.tsx';
import { AdviceCard } from './advice.tsx';
import { AlertMetricCard } from './alert-metric-card.tsx';
import { AlertsCard } from './alerts.tsx';
import { DetailsCard } from './details.tsx';
import { EpisodesCard, ResolutionBadge } from './episodes.tsx';
import { FeedbackCard } from './feedback.tsx';
import { MetricEvidenceCard } from './metric-evidence.tsx';
import { ModelStepsCard } from './model-steps.tsx';
import { NotesCard } from './notes.tsx';
import { PlanCard } from './plan.tsx';
import { RiskCard } from './risk.tsx';
import { RootCauseCard } from './root-cause.tsx';
import { RunbooksCard, SimilarIncidentsCard } from './similar-and-runbooks.tsx';
import { TimelineCard } from './timeline.tsx';

function IncidentView({ incident }: { incident: IncidentDetail }): ReactNode {
  const { id, title, severity, plan, decision, diagnosis, agent } = incident;
  return (
    <>
      <div className="headline">
        <span className="row muted">
          <Link href="/incidents">{commonLabels.pages.incidents}</Link> <span aria-hidden="true">/</span>{' '}
          <span>{id}</span>
        </span>
        <h1>{title}</h1>
        <div className="row summary">
          <IncidentStateLabel state={incident.state} />
          <span className="row">
            <SeverityIcon severity={severity} />
            <span aria-hidden="true">{enumLabels.severity[severity]}</span>
          </span>
          <span className="muted">
            {incidentPageLabels.opened} <RelativeTime time={incident.createdAt} />
          </span>
          {!isOpen(incident) && <ResolutionBadge incident={incident} />}
          <IncidentBadges incident={incident} />
        </div>
        <IncidentActions incident={incident} />
      </div>
      {incident.signalLost && isOpen(incident) && <p className="notice warn">{incidentPageLabels.signalLost}</p>}
      {incident.clearBy && <p className="notice">{incidentPageLabels.awaitsClear}</p>}
      {agent && (
        <p className={agent.status === 'success' ? 'notice' : 'notice warn'}>
          {incidentPageLabels.agent[agent.status]} {agent.reason}
        </p>
      )}
      <div className="columns">
        <div className="stack">
          <RootCauseCard incident={incident} />
          {plan && <PlanCard incident={incident} plan={plan} />}
          <EpisodesCard incident={incident} />
          {diagnosis && <MetricEvidenceCard report={diagnosis} />}
          <AlertMetricCard incident={incident} />
          <AdviceCard incident={incident} />
          {diagnosis?.model && <ModelStepsCard incident={incident} work={diagnosis.model} />}
          <AlertsCard incident={incident} />
          <RunbooksCard incident={incident} />
          <NotesCard incident={incident} />
        </div>
        <div className="stack">
          <DetailsCard incident={incident} />
          {decision && <RiskCard decision={decision} />}
          <TimelineCard incident={incident} />
          <SimilarIncidentsCard incident={incident} />
          {diagnosis && <FeedbackCard incident={incident} />}
        </div>
      </div>
    </>
  );
}

export function IncidentPage(): ReactNode {
  const { id: given = '' } = useParams();
  // The event stream names an incident in this form.
  const id = given.replace(/^(?:inc-)?(?=\d+$)/i, 'INC-');
  const detail = useApiQuery<IncidentDetail>(`/incidents/${encodeURIComponent(id)}`, { language });
  useDocumentTitle(`${id} ${detail.data?.title ?? ''}`);
  return (
    <div className="page">
      <QueryBoundary query={detail}>{(incident) => <IncidentView incident={incident} />}</QueryBoundary>
    </div>
  );
}
