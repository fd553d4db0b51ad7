import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Page, Run } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { NoFilterMatches, SelectFilter, useUrlFilters } from '../components/filters.tsx';
import { EmptyState, PageLayout } from '../components/layout.tsx';
import { IncidentLink } from '../components/links-and-snippets.tsx';
import { PagedTable } from '../components/paged-table.tsx';
import { RelativeTime } from '../components/time.tsx';
import { commonLabels, runLabels } from '../messages/index.ts';
import { NodeCommandApprovalQueue } from './node-command-approvals.tsx';
import { RecentNodeCommands } from './recent-commands.tsx';
import { formatRunName, RUN_POLL_MS, RunStatusLabel } from './status.tsx';

const STATUSES = { '': runLabels.anyStatus, ...runLabels.status };

function Row({ run }: { run: Run }): ReactNode {
  return (
    <tr>
      <td>
        <RunStatusLabel status={run.status} rehearsal={run.rehearsal} />
      </td>
      <td className="grow">
        <Link href={`/runs/${run.id}`}>
          <strong>{formatRunName(run)}</strong>
        </Link>
        <p className="muted excerpt">{run.reason}</p>
      </td>
      <td>{run.incidentId && <IncidentLink id={run.incidentId} />}</td>
      <td className="muted">{run.requestedBy}</td>
      <td className="muted">
        <RelativeTime time={run.startedAt} />
      </td>
    </tr>
  );
}

export function RunsPage(): ReactNode {
  const filters = useUrlFilters('status');
  const listed = useApiQuery<Page<Run>>('/runs', filters, (page) =>
    page?.items.some(({ status }) => status === 'running') ? RUN_POLL_MS : undefined,
  );
  const emptyState = filters.status ? (
    <NoFilterMatches />
  ) : (
    <EmptyState title={runLabels.none}>{runLabels.noneHint}</EmptyState>
  );
  return (
    <PageLayout
      title={commonLabels.pages.runs}
      aside={<SelectFilter name="status" label={runLabels.statusFilter} choices={STATUSES} />}
    >
      <NodeCommandApprovalQueue />
      <RecentNodeCommands decided />
      <RecentNodeCommands decided={false} />
      <PagedTable query={listed} head={runLabels.head} emptyState={emptyState}>
        {(run) => <Row key={run.id} run={run} />}
      </PagedTable>
    </PageLayout>
  );
}
