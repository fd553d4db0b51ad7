import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import type { RunDetail, RunReport } from '#wire';
import { call } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { useRole } from '../api/session.ts';
import { Deed } from '../parts/deed.tsx';
import { Card, Facts, Page } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { IncidentLink, Pairs } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { clock } from '../words/format.ts';
import { incident } from '../words/incident.ts';
import { runs } from '../words/runs.ts';
import { shell } from '../words/shell.ts';
import { Journal, Progress } from './progress.tsx';
import { Question } from './question.tsx';
import { FOLLOW_MS, RunStatus } from './status.tsx';

function Steering({ run: { id, status, procedure, endedAt } }: { run: RunDetail }): ReactNode {
  if (!useRole('operator') || !procedure) return null;
  const deed = !endedAt ? 'cancel' : (status === 'failed' || status === 'cancelled') && 'resume';
  return (
    deed && (
      <Deed key={deed} label={runs[deed]} act={() => call('POST', `/runs/${id}/${deed}`)}>
        <p>{runs[`${deed}Hint`]}</p>
      </Deed>
    )
  );
}

function Reported({ run: { id, status, endedAt } }: { run: RunDetail }): ReactNode {
  const query = useApi<RunReport>(`/runs/${id}/report`, {}, (report) =>
    !endedAt || status !== report?.status ? FOLLOW_MS : undefined,
  );
  return (
    <Loaded query={query}>
      {(report) => (
        <>
          <Progress report={report} />
          <Card title={runs.parameters} aside={<span className="faint">{`${runs.strategy}: ${report.strategy}`}</span>}>
            <Pairs of={report.params} />
          </Card>
        </>
      )}
    </Loaded>
  );
}

export function RunPage(): ReactNode {
  const { id = '' } = useParams();
  const query = useApi<RunDetail>(`/runs/${encodeURIComponent(id)}`, {}, (run) =>
    run?.endedAt === null ? FOLLOW_MS : undefined,
  );
  const title = query.data ? (query.data.procedure ?? runs.ofPlan) : shell.pages.runs;
  return (
    <Page title={title} aside={query.data && <Steering run={query.data} />}>
      <Loaded query={query}>
        {(run) => (
          <>
            <div className="row summary">
              <RunStatus status={run.status} />
              <span className="faint">{run.reason}</span>
            </div>
            <div className="columns">
              <div className="stack">
                {/* The key closes an open dialog when the run asks something else. */}
                {run.question && <Question key={run.question.id} runId={run.id} question={run.question} />}
                {run.procedure ? <Reported run={run} /> : <Journal journal={run.journal} />}
              </div>
              <Card title={incident.details}>
                <Facts
                  facts={[
                    [runs.facts.id, <code key="id">{run.id}</code>],
                    [runs.facts.incident, run.incidentId && <IncidentLink id={run.incidentId} />],
                    [runs.facts.by, run.requestedBy],
                    [runs.facts.started, <Time key="started" time={run.startedAt} as={clock} />],
                    [runs.facts.ended, run.endedAt && <Time time={run.endedAt} as={clock} />],
                  ]}
                />
              </Card>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
