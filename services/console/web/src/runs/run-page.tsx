import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import type { RunDetail, RunReport } from '#api-types';
import { createPostSubmitter } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { ActionButton } from '../components/action-button.tsx';
import { Card, DescriptionList, PageLayout } from '../components/layout.tsx';
import { IncidentLink, KeyValueList } from '../components/links-and-snippets.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { FormattedTime } from '../components/time.tsx';
import { formatTimestamp } from '../format.ts';
import { commonLabels, incidentPageLabels, runLabels } from '../messages/index.ts';
import { RunConfirmationCard } from './confirmation.tsx';
import { PlanJournal, ProcedureProgress } from './progress.tsx';
import { formatRunName, RUN_POLL_MS, RunStatusLabel } from './status.tsx';

function RunControls({ run: { id, status, procedure, endedAt } }: { run: RunDetail }): ReactNode {
  if (!procedure) return null;
  const action = !endedAt ? 'cancel' : (status === 'failed' || status === 'cancelled') && 'resume';
  return (
    action && (
      <ActionButton key={action} label={runLabels[action]} action={createPostSubmitter(`/runs/${id}/${action}`)}>
        <p>{runLabels[`${action}Hint`]}</p>
      </ActionButton>
    )
  );
}

function ProcedureReport({ run: { id, status, endedAt } }: { run: RunDetail }): ReactNode {
  const query = useApiQuery<RunReport>(`/runs/${id}/report`, {}, (report) =>
    !endedAt || status !== report?.status ? RUN_POLL_MS : undefined,
  );
  return (
    <QueryBoundary query={query}>
      {(report) => (
        <>
          <ProcedureProgress report={report} />
          <Card
            title={runLabels.parameters}
            aside={<span className="muted">{`${runLabels.strategy}: ${report.strategy}`}</span>}
          >
            <KeyValueList of={report.params} />
          </Card>
        </>
      )}
    </QueryBoundary>
  );
}

export function RunPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useApiQuery<RunDetail>(`/runs/${encodeURIComponent(id)}`, {}, (run) =>
    run?.endedAt === null ? RUN_POLL_MS : undefined,
  );
  const title = query.data ? formatRunName(query.data) : commonLabels.pages.runs;
  return (
    <PageLayout title={title} aside={query.data && <RunControls run={query.data} />}>
      <QueryBoundary query={query}>
        {(run) => (
          <>
            <div className="row summary">
              <RunStatusLabel status={run.status} rehearsal={run.rehearsal} />
              <span className="muted">{run.reason}</span>
            </div>
            <div className="columns">
              <div className="stack">
                {/* The key keeps an open dialog on the question that was read, when the run asks something else. */}
                {run.question && <RunConfirmationCard key={run.question.id} runId={run.id} question={run.question} />}
                {run.procedure ? <ProcedureReport run={run} /> : <PlanJournal journal={run.journal} />}
              </div>
              <Card title={incidentPageLabels.details}>
                <DescriptionList
                  facts={[
                    [runLabels.facts.id, <code key="id">{run.id}</code>],
                    [runLabels.facts.incident, run.incidentId && <IncidentLink id={run.incidentId} />],
                    [runLabels.facts.by, run.requestedBy],
                    [
                      runLabels.facts.started,
                      <FormattedTime key="started" time={run.startedAt} as={formatTimestamp} />,
                    ],
                    [runLabels.facts.ended, run.endedAt && <FormattedTime time={run.endedAt} as={formatTimestamp} />],
                  ]}
                />
              </Card>
            </div>
          </>
        )}
      </QueryBoundary>
    </PageLayout>
  );
}
