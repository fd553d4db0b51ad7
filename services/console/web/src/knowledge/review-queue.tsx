import type { ReactNode } from 'react';
import type { LearningDraft, Page, RiskThresholdTuning } from '#api-types';
import { createPostSubmitter, type FormSubmitter } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { ActionButton } from '../components/action-button.tsx';
import { PaginationControls, useUrlFilters } from '../components/filters.tsx';
import { ReasonField, TextAreaField } from '../components/form.tsx';
import { Card, EmptyState } from '../components/layout.tsx';
import { IncidentLink } from '../components/links-and-snippets.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { Badge } from '../components/status-indicators.tsx';
import { knowledgeLabels, planLabels } from '../messages/index.ts';
import { Markdown } from './markdown.tsx';

const MAX_DRAFT_LENGTH = 50_000;

function DraftItem({
  draft: { id, kind, status, title, text, incidentIds, reviewedBy },
}: {
  draft: LearningDraft;
}): ReactNode {
  const post = (action: string): FormSubmitter => createPostSubmitter(`/drafts/${id}/${action}`);
  return (
    <li className="stack tight">
      <div className="row space-between">
        <div className="row">
          <strong>{title}</strong>
          <Badge>{knowledgeLabels.draftKind[kind]}</Badge>
          {incidentIds.map((one) => (
            <IncidentLink key={one} id={one} />
          ))}
        </div>
        {status === 'approved' ? (
          <div className="row">
            <span className="muted">{planLabels.approvedBy(reviewedBy ?? '')}</span>
            <ActionButton label={knowledgeLabels.withdraw} title={title} action={post('reject')}>
              <p>{knowledgeLabels.withdrawHint}</p>
              <ReasonField />
            </ActionButton>
          </div>
        ) : (
          <div className="row">
            <ActionButton
              minRole={kind === 'sop' ? 'admin' : 'operator'}
              label={planLabels.approve}
              title={title}
              action={post('approve')}
            >
              <TextAreaField
                label={knowledgeLabels.text}
                name="text"
                className="draft"
                rows={18}
                maxLength={MAX_DRAFT_LENGTH}
                defaultValue={text}
                required
              />
            </ActionButton>
            <ActionButton label={planLabels.reject} title={title} action={post('reject')}>
              <ReasonField />
            </ActionButton>
          </div>
        )}
      </div>
      <details>
        <summary>{knowledgeLabels.read}</summary>
        {kind === 'knowledge' ? <Markdown text={text} /> : <pre>{text}</pre>}
      </details>
    </li>
  );
}

function TuningItem({ tuning }: { tuning: RiskThresholdTuning }): ReactNode {
  const { id, team, threshold, from, to, samples, wrongBefore, wrongAfter } = tuning;
  const step = `${team ?? knowledgeLabels.noTeam} · ${knowledgeLabels.threshold[threshold]}: ${from} → ${to}`;
  return (
    <li className="row space-between">
      <div>
        <strong>{step}</strong>
        <p className="muted">{knowledgeLabels.effect(samples, wrongBefore, wrongAfter)}</p>
      </div>
      <div className="row">
        <ActionButton
          minRole="admin"
          label={planLabels.approve}
          title={step}
          action={createPostSubmitter(`/tunings/${id}/approve`)}
        >
          <p>{knowledgeLabels.moreFreedom}</p>
        </ActionButton>
        <ActionButton label={planLabels.reject} action={createPostSubmitter(`/tunings/${id}/reject`)} />
      </div>
    </li>
  );
}

export function ApprovedDrafts(): ReactNode {
  return (
    <DraftsCard
      status="approved"
      title={knowledgeLabels.views.approved}
      emptyState={<EmptyState title={knowledgeLabels.noneApproved} />}
    />
  );
}

function DraftsCard({
  status,
  title,
  emptyState,
}: {
  status: LearningDraft['status'];
  title: string;
  emptyState: ReactNode;
}): ReactNode {
  const drafts = useApiQuery<Page<LearningDraft>>('/drafts', { status, ...useUrlFilters() });
  return (
    <Card title={title} flush>
      <QueryBoundary query={drafts}>
        {(page) => (
          <>
            {page.total === 0 && emptyState}
            <ul className="list">
              {page.items.map((draft) => (
                <DraftItem key={draft.id} draft={draft} />
              ))}
            </ul>
            <PaginationControls page={page} />
          </>
        )}
      </QueryBoundary>
    </Card>
  );
}

export function ReviewQueue(): ReactNode {
  const tunings = useApiQuery<Page<RiskThresholdTuning>>('/tunings', { status: 'proposed' });
  return (
    <>
      <DraftsCard
        status="pending"
        title={knowledgeLabels.drafts}
        emptyState={<EmptyState title={knowledgeLabels.noDrafts}>{knowledgeLabels.noDraftsHint}</EmptyState>}
      />
      <Card title={knowledgeLabels.tunings} flush>
        <QueryBoundary query={tunings}>
          {({ items }) => (
            <>
              {items.length === 0 && <EmptyState title={knowledgeLabels.noTunings} />}
              <ul className="list">
                {items.map((tuning) => (
                  <TuningItem key={tuning.id} tuning={tuning} />
                ))}
              </ul>
            </>
          )}
        </QueryBoundary>
      </Card>
    </>
  );
}
