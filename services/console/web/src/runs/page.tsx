import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Page as Listed, Run } from '#wire';
import { useApi } from '../api/hooks.ts';
import { ChoiceFilter, NoMatch, useFilters } from '../parts/filters.tsx';
import { Empty, Page } from '../parts/layout.tsx';
import { PagedTable } from '../parts/paged-table.tsx';
import { IncidentLink } from '../parts/text.tsx';
import { Ago } from '../parts/time.tsx';
import { runs } from '../words/runs.ts';
import { shell } from '../words/shell.ts';
import { RecentCommands } from './recent-commands.tsx';
import { FOLLOW_MS, RunStatus } from './status.tsx';
import { WaitingCommands } from './waiting-commands.tsx';

const STATUSES = { '': runs.anyStatus, ...runs.status };

function Row({ run }: { run: Run }): ReactNode {
  return (
    <tr>
      <td>
        <RunStatus status={run.status} />
      </td>
      <td className="fill">
        <Link href={`/runs/${run.id}`}>
          <strong>{run.procedure ?? runs.ofPlan}</strong>
        </Link>
        <p className="faint excerpt">{run.reason}</p>
      </td>
      <td>{run.incidentId && <IncidentLink id={run.incidentId} />}</td>
      <td className="faint">{run.requestedBy}</td>
      <td className="faint">
        <Ago time={run.startedAt} />
      </td>
    </tr>
  );
}

export function RunsPage(): ReactNode {
  const filters = useFilters('status');
  const listed = useApi<Listed<Run>>('/runs', filters, (page) =>
    page?.items.some(({ status }) => status === 'running') ? FOLLOW_MS : undefined,
  );
  const nothing = filters.status ? <NoMatch /> : <Empty title={runs.none}>{runs.noneHint}</Empty>;
  return (
    <Page title={shell.pages.runs} aside={<ChoiceFilter name="status" label={runs.statusFilter} choices={STATUSES} />}>
      <WaitingCommands />
      <RecentCommands />
      <PagedTable query={listed} head={runs.head} nothing={nothing}>
        {(run) => <Row key={run.id} run={run} />}
      </PagedTable>
    </Page>
  );
}
