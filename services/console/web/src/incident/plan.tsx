import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { IncidentDetail } from '#wire';
import { call } from '../api/client.ts';
import { useRole } from '../api/session.ts';
import { awaitsDecision } from '../incidents/standing.ts';
import { Deed } from '../parts/deed.tsx';
import { type Fields, ReasonField } from '../parts/form.tsx';
import { Card } from '../parts/layout.tsx';
import { Badge } from '../parts/status.tsx';
import { Snippet } from '../parts/text.tsx';
import { Ago } from '../parts/time.tsx';
import { RunStatus } from '../runs/status.tsx';
import { plan as words } from '../words/plan.ts';
import { runs } from '../words/runs.ts';
import { terms } from '../words/terms.ts';
import { RiskBadge } from './risk.tsx';

interface Props {
  incident: IncidentDetail;
  plan: NonNullable<IncidentDetail['plan']>;
}

function Changes({ plan }: Pick<Props, 'plan'>): ReactNode {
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
        {!undoable && <p className="notice warn">{words.irreversible}</p>}
        {overwrittenBy.map(({ by, warning, sourceChange }) => (
          <div key={by} className="stack tight">
            <p className="notice warn">{warning}</p>
            <Snippet text={sourceChange} />
          </div>
        ))}
      </div>
    );
  });
}

function Decide({ incident: { id, decision, consentAt }, plan }: Props): ReactNode {
  const needed = decision?.requiredRole ?? 'admin';
  const orOnDuty = needed === 'admin' && decision?.onDutyMayApprove;
  // Only the server knows who is on duty at the moment of the click.
  const mayApprove = useRole(orOnDuty ? 'operator' : needed);
  const mayReject = useRole('operator');
  const post = (deed: string) => (fields: Fields) =>
    call('POST', `/incidents/${id}/${deed}`, { ...fields, planId: plan.id });
  return (
    <>
      {consentAt && (
        <p className="notice warn">
          {words.runsAt} <Ago time={consentAt} />
        </p>
      )}
      <div className="row">
        {mayApprove && (
          <Deed label={words.approve} title={words.approveTitle} primary act={post('approve')}>
            {plan.cluster && <p className="faint">{words.where(plan.cluster)}</p>}
            <Changes plan={plan} />
          </Deed>
        )}
        {mayReject && (
          <Deed label={words.reject} act={post('reject')}>
            <p>{words.rejectHint}</p>
            <ReasonField />
          </Deed>
        )}
        <span className="faint">{orOnDuty ? words.needsOnDuty : words.needs[needed]}</span>
      </div>
    </>
  );
}

export function Plan({ incident, plan }: Props): ReactNode {
  const { kind, status, approval, run } = plan;
  return (
    <Card
      title={words.kind[kind]}
      aside={
        <>
          {incident.decision && <RiskBadge level={incident.decision.riskLevel} />}
          <Badge tone={status === 'approved' ? 'good' : 'quiet'}>{terms.plan[status]}</Badge>
        </>
      }
    >
      <Changes plan={plan} />
      {status === 'proposed' && awaitsDecision(incident) && <Decide incident={incident} plan={plan} />}
      {approval && (
        <p className="faint">
          {approval.unattended ? words.unattended : words.approvedBy(approval.approver)} ·{' '}
          <Ago time={approval.createdAt} />
        </p>
      )}
      {run && (
        <div className="row summary">
          <RunStatus status={run.status} />
          <Link href={`/runs/${run.id}`}>{runs.see}</Link>
          {run.reason && <p className="faint">{run.reason}</p>}
        </div>
      )}
    </Card>
  );
}
