import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import type { RunDetail, RunReport } from '#api-types';
import { createPostSubmitter } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import { ActionButton } from '../components/action-button.tsx';
import { Card, DescriptionList, PageLayout } from '../components/layout.tsx';
import { QueryResult } from '../components/query-result.tsx';
import { IncidentLink, KeyValueList } from '../components/text.tsx';
import { Time } from '../components/time.tsx';
import { formatTimestamp } from '../format.ts';
import { commonText, incidentText, runText } from '../messages/index.ts';
import { ConfirmationCard } from './confirmation.tsx';
import { PlanJournal, ProcedureProgress } from './progress.tsx';
import { formatRunName, RUN_POLL_MS, RunStatus } from './status.tsx';

function RunControls({ run: { id, status, procedure, endedAt } }: { run: RunDetail }): ReactNode {
  if (!procedure) return null;
  const action = !endedAt ? 'cancel' : (status === 'failed' || status === 'cancelled') && 'resume';
  return (
    action && (
      <ActionButton key={action} label={runText[action]} action={createPostSubmitter(`/runs/${id}/${action}`)}>
        <p>{runText[`${action}Hint`]}</p>
      </ActionButton>
    )
  );
}

function ProcedureReport({ run: { id, status, endedAt } }: { run: RunDetail }): ReactNode {
  const query = useApiQuery<RunReport>(`/runs/${id}/report`, {}, (report) =>
    !endedAt || status !== report?.status ? RUN_POLL_MS : undefined,
  );
  return (
    <QueryResult query={query}>
      {(report) => (
        <>
          <ProcedureProgress report={report} />
          <Card
            title={runText.parameters}
            aside={<span className="muted">{`${runText.strategy}: ${report.strategy}`}</span>}
          >
            <KeyValueList of={report.params} />
          </Card>
        </>
      )}
    </QueryResult>
  );
}

export function RunPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useApiQuery<RunDetail>(`/runs/${encodeURIComponent(id)}`, {}, (run) =>
    run?.endedAt === null ? RUN_POLL_MS : undefined,
  );
  const title = query.data ? formatRunName(query.data) : commonText.pages.runs;
  return (
    <PageLayout title={title} aside={query.data && <RunControls run={query.data} />}>
      <QueryResult query={query}>
        {(run) => (
          <>
            <div className="row summary">
              <RunStatus status={run.status} rehearsal={run.rehearsal} />
              <span className="muted">{run.reason}</span>
            </div>
            <div className="columns">
              <div className="stack">
                {/* The key keeps an open dialog on the question that was read, when the run asks something else. */}
                {run.question && <ConfirmationCard key={run.question.id} runId={run.id} question={run.question} />}
                {run.procedure ? <ProcedureReport run={run} /> : <PlanJournal journal={run.journal} />}
              </div>
              <Card title={incidentText.details}>
                <DescriptionList
                  facts={[
                    [runText.facts.id, <code key="id">{run.id}</code>],
                    [runText.facts.incident, run.incidentId && <IncidentLink id={run.incidentId} />],
                    [runText.facts.by, run.requestedBy],
                    [runText.facts.started, <Time key="started" time={run.startedAt} as={formatTimestamp} />],
                    [runText.facts.ended, run.endedAt && <Time time={run.endedAt} as={formatTimestamp} />],
                  ]}
                />
              </Card>
            </div>
          </>
        )}
      </QueryResult>
    </PageLayout>
  );
}
