import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { IncidentDetail } from '#api-types';
import { createPostSubmitter, type FormSubmitter } from '../api/client.ts';
import { ActionButton } from '../components/action-button.tsx';
import { ReasonField } from '../components/form.tsx';
import { Card } from '../components/layout.tsx';
import { CodeSnippet } from '../components/links-and-snippets.tsx';
import { Badge } from '../components/status-indicators.tsx';
import { RelativeTime } from '../components/time.tsx';
import { awaitsPlanDecision } from '../incidents/state-predicates.ts';
import { enumLabels, incidentRecordLabels, planLabels, runLabels } from '../messages/index.ts';
import { RunStatusLabel } from '../runs/status.tsx';
import { AutomationPauseBanner } from '../shell/automation-pause.tsx';
import { RiskBadge } from './risk.tsx';

interface Props {
  incident: IncidentDetail;
  plan: NonNullable<IncidentDetail['plan']>;
}

function PlanChanges({ plan }: Pick<Props, 'plan'>): ReactNode {
  return plan.descriptions.map((description, step) => {
    const { diff = [], undoable = true, overwrittenBy = [] } = plan.previews[step] ?? {};
    return (
      <div key={step} className="stack tight">
        <strong>{description}</strong>
        {diff.map(({ path, before, after }, index) => (
          <div key={index} className="diff">
            <div>{path}</div>
            {before !== null && <del className="bad">{before.replace(/^/gm, '- ')}</del>}
            {after !== null && <ins className="good">{after.replace(/^/gm, '+ ')}</ins>}
          </div>
        ))}
        {!undoable && <p className="notice warn">{planLabels.irreversible}</p>}
        {overwrittenBy.map(({ by, warning, sourceChange }) => (
          <div key={by} className="stack tight">
            <p className="notice warn">{warning}</p>
            <CodeSnippet text={sourceChange} />
          </div>
        ))}
      </div>
    );
  });
}

function ApprovalControls({ incident: { id, decision, consentAt, correction }, plan }: Props): ReactNode {
  const needed = decision?.requiredRole ?? 'admin';
  // Only the server knows who is on duty at the moment of the click, so every operator gets the button.
  const orOnDuty = needed === 'admin' && decision?.onDutyMayApprove;
  const post = (action: string): FormSubmitter =>
    createPostSubmitter(`/incidents/${id}/${action}`, { planId: plan.id });
  const warning = correction?.incorrect && plan.kind !== 'undo' && (
    <p className="notice warn">{incidentRecordLabels.fixOfIncorrectDiagnosis}</p>
  );
  return (
    <>
      {warning}
      {consentAt && (
        <p className="notice warn">
          {planLabels.runsAt} <RelativeTime time={consentAt} />
        </p>
      )}
      <div className="row">
        <ActionButton
          minRole={orOnDuty ? 'operator' : needed}
          label={planLabels.approve}
          title={planLabels.approveTitle}
          primary
          action={post('approve')}
        >
          <AutomationPauseBanner />
          {warning}
          {plan.cluster && <p className="muted">{planLabels.where(plan.cluster)}</p>}
          <PlanChanges plan={plan} />
        </ActionButton>
        <ActionButton label={planLabels.reject} action={post('reject')}>
          <p>{planLabels.rejectHint}</p>
          <ReasonField />
        </ActionButton>
        <span className="muted">{orOnDuty ? planLabels.needsOnDuty : planLabels.needs[needed]}</span>
      </div>
    </>
  );
}

export function PlanCard({ incident, plan }: Props): ReactNode {
  const { kind, status, approval, run } = plan;
  return (
    <Card
      title={planLabels.kind[kind]}
      aside={
        <>
          {incident.decision && <RiskBadge level={incident.decision.riskLevel} />}
          <Badge tone={status === 'approved' ? 'good' : 'neutral'}>{enumLabels.plan[status]}</Badge>
        </>
      }
    >
      {status === 'rejected' ? (
        <details>
          <summary>{incidentRecordLabels.rejected}</summary>
          <div className="stack">
            <PlanChanges plan={plan} />
          </div>
        </details>
      ) : (
        <PlanChanges plan={plan} />
      )}
      {status === 'proposed' && awaitsPlanDecision(incident) && <ApprovalControls incident={incident} plan={plan} />}
      {approval && (
        <p className="muted">
          {approval.unattended ? planLabels.unattended : planLabels.approvedBy(approval.approver)} ·{' '}
          <RelativeTime time={approval.createdAt} />
        </p>
      )}
      {run && (
        <div className="row summary">
          <RunStatusLabel status={run.status} />
          <Link href={`/runs/${run.id}`}>{runLabels.see}</Link>
          {run.reason && <p className="muted">{run.reason}</p>}
        </div>
      )}
    </Card>
  );
}
