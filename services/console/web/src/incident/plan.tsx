import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { IncidentDetail } from '#api-types';
import { createPostSubmitter, type FormSubmitter } from '../api/client.ts';
import { ActionButton } from '../components/action-button.tsx';
import { ReasonField } from '../components/form.tsx';
import { Card } from '../components/layout.tsx';
import { Badge } from '../components/status.tsx';
import { CodeSnippet } from '../components/text.tsx';
import { RelativeTime } from '../components/time.tsx';
import { awaitsDecision } from '../incidents/state.ts';
import { enumLabels, planText, recordText, runText } from '../messages/index.ts';
import { RunStatus } from '../runs/status.tsx';
import { PauseBanner } from '../shell/pause.tsx';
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
        {!undoable && <p className="notice warn">{planText.irreversible}</p>}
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

function ApprovalControls({ incident: { id, decision, consentAt }, plan }: Props): ReactNode {
  const needed = decision?.requiredRole ?? 'admin';
  // Only the server knows who is on duty at the moment of the click, so every operator gets the button.
  const orOnDuty = needed === 'admin' && decision?.onDutyMayApprove;
  const post = (action: string): FormSubmitter =>
    createPostSubmitter(`/incidents/${id}/${action}`, { planId: plan.id });
  return (
    <>
      {consentAt && (
        <p className="notice warn">
          {planText.runsAt} <RelativeTime time={consentAt} />
        </p>
      )}
      <div className="row">
        <ActionButton
          minRole={orOnDuty ? 'operator' : needed}
          label={planText.approve}
          title={planText.approveTitle}
          primary
          action={post('approve')}
        >
          <PauseBanner />
          {plan.cluster && <p className="muted">{planText.where(plan.cluster)}</p>}
          <PlanChanges plan={plan} />
        </ActionButton>
        <ActionButton label={planText.reject} action={post('reject')}>
          <p>{planText.rejectHint}</p>
          <ReasonField />
        </ActionButton>
        <span className="muted">{orOnDuty ? planText.needsOnDuty : planText.needs[needed]}</span>
      </div>
    </>
  );
}

export function PlanCard({ incident, plan }: Props): ReactNode {
  const { kind, status, approval, run } = plan;
  return (
    <Card
      title={planText.kind[kind]}
      aside={
        <>
          {incident.decision && <RiskBadge level={incident.decision.riskLevel} />}
          <Badge tone={status === 'approved' ? 'good' : 'neutral'}>{enumLabels.plan[status]}</Badge>
        </>
      }
    >
      {status === 'rejected' ? (
        <details>
          <summary>{recordText.rejected}</summary>
          <div className="stack">
            <PlanChanges plan={plan} />
          </div>
        </details>
      ) : (
        <PlanChanges plan={plan} />
      )}
      {status === 'proposed' && awaitsDecision(incident) && <ApprovalControls incident={incident} plan={plan} />}
      {approval && (
        <p className="muted">
          {approval.unattended ? planText.unattended : planText.approvedBy(approval.approver)} ·{' '}
          <RelativeTime time={approval.createdAt} />
        </p>
      )}
      {run && (
        <div className="row summary">
          <RunStatus status={run.status} />
          <Link href={`/runs/${run.id}`}>{runText.see}</Link>
          {run.reason && <p className="muted">{run.reason}</p>}
        </div>
      )}
    </Card>
  );
}
