import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Overview, Page, Run } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { TabFilter, useUrlFilter } from '../components/filters.tsx';
import { Card, DescriptionList, EmptyState, PageLayout } from '../components/layout.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { Badge } from '../components/status-indicators.tsx';
import { formatNumber } from '../format.ts';
import { AlertmanagerSetup } from '../incidents/alertmanager-setup.tsx';
import { IncidentRow } from '../incidents/row.tsx';
import { commonLabels, overviewLabels, runLabels } from '../messages/index.ts';
import { KeyFigureTiles } from './key-figure-tiles.tsx';
import { PipelineHealthCard } from './pipeline-health.tsx';
import { TopCausesCard, TrendCharts } from './trends.tsx';

const MAX_SHOWN = 8;

function NeedsAttentionCard({ overview: { needsPerson, incidents, firingAlerts } }: { overview: Overview }): ReactNode {
  const items = needsPerson.items.slice(0, MAX_SHOWN);
  const rest = needsPerson.total - items.length;
  const waitingRuns = useApiQuery<Page<Run>>('/runs', { status: 'waiting', limit: 1 }).data?.total ?? 0;
  const waitingCommands = useApiQuery<Page<unknown>>('/commands', { status: 'waiting', limit: 1 }).data?.total ?? 0;
  const open = (
    <Link href="/incidents">{overviewLabels.open(formatNumber(incidents.open), formatNumber(firingAlerts))}</Link>
  );
  return (
    <Card title={overviewLabels.needs} aside={open} flush>
      {items.length + waitingRuns + waitingCommands === 0 &&
        (incidents.total === 0 ? <AlertmanagerSetup /> : <EmptyState title={overviewLabels.calm} />)}
      <ul className="list incidents">
        {items.map((incident) => (
          <IncidentRow key={incident.id} incident={incident} />
        ))}
        {rest > 0 && (
          <li>
            <Link href="/incidents?view=needs-person">{overviewLabels.more(formatNumber(rest))}</Link>
          </li>
        )}
        {waitingRuns > 0 && (
          <li>
            <Link href="/runs?status=waiting">{runLabels.waiting(formatNumber(waitingRuns))}</Link>
          </li>
        )}
        {waitingCommands > 0 && (
          <li>
            <Link href="/runs">{runLabels.waitingCommands(formatNumber(waitingCommands))}</Link>
          </li>
        )}
      </ul>
    </Card>
  );
}

function OnDuty({ teams }: { teams: Overview['onDuty'] }): ReactNode {
  const nobody = <Badge tone="warn">{overviewLabels.nobody}</Badge>;
  return (
    <Card title={overviewLabels.onDuty}>
      {teams.length === 0 ? (
        <p className="muted">{overviewLabels.noTeams}</p>
      ) : (
        <DescriptionList facts={teams.map(({ team, person }) => [team, person ?? nobody])} />
      )}
    </Card>
  );
}

export function OverviewPage(): ReactNode {
  const [window] = useUrlFilter('window');
  return (
    <PageLayout title={commonLabels.pages.overview}>
      <QueryBoundary query={useApiQuery<Overview>('/overview', { window })}>
        {(overview) => (
          <>
            {overview.warnings.map((warning) => (
              <p key={warning} className="notice warn">
                {warning}
              </p>
            ))}
            <NeedsAttentionCard overview={overview} />
            <div className="heading">
              <h2>{overviewLabels.figures}</h2>
              <TabFilter name="window" label={overviewLabels.period} choices={overviewLabels.periods} />
            </div>
            <KeyFigureTiles figures={overview.figures} />
            <div className="columns">
              <TrendCharts overview={overview} />
              <div className="stack">
                <OnDuty teams={overview.onDuty} />
                <PipelineHealthCard overview={overview} />
                <TopCausesCard causes={overview.topCauses} />
              </div>
            </div>
          </>
        )}
      </QueryBoundary>
    </PageLayout>
  );
}
