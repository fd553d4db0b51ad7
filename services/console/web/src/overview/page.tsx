import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Page as Listed, Overview, Run } from '#wire';
import { useApi } from '../api/hooks.ts';
import { Connect } from '../incidents/connect.tsx';
import { IncidentRow } from '../incidents/row.tsx';
import { TabFilter, useFilter } from '../parts/filters.tsx';
import { Card, Empty, Facts, Page } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Badge } from '../parts/status.tsx';
import { count } from '../words/format.ts';
import { overview as words } from '../words/overview.ts';
import { runs } from '../words/runs.ts';
import { shell } from '../words/shell.ts';
import { Figures } from './figures.tsx';
import { Pipeline } from './pipeline.tsx';
import { Causes, Trends } from './trends.tsx';

const MOST_SHOWN = 8;

function Needs({ overview: { needsPerson, incidents, firingAlerts } }: { overview: Overview }): ReactNode {
  const items = needsPerson.items.slice(0, MOST_SHOWN);
  const rest = needsPerson.total - items.length;
  const waitingRuns = useApi<Listed<Run>>('/runs', { status: 'waiting', limit: 1 }).data?.total ?? 0;
  const waitingCommands = useApi<Listed<unknown>>('/commands', { status: 'waiting', limit: 1 }).data?.total ?? 0;
  const open = <Link href="/incidents">{words.open(count(incidents.open), count(firingAlerts))}</Link>;
  return (
    <Card title={words.needs} aside={open} flush>
      {items.length + waitingRuns + waitingCommands === 0 &&
        (incidents.total === 0 ? <Connect /> : <Empty title={words.calm} />)}
      <ul className="list incidents">
        {items.map((incident) => (
          <IncidentRow key={incident.id} incident={incident} />
        ))}
        {rest > 0 && (
          <li>
            <Link href="/incidents">{words.more(count(rest))}</Link>
          </li>
        )}
        {waitingRuns > 0 && (
          <li>
            <Link href="/runs?status=waiting">{runs.waiting(count(waitingRuns))}</Link>
          </li>
        )}
        {waitingCommands > 0 && (
          <li>
            <Link href="/runs">{runs.waitingCommands(count(waitingCommands))}</Link>
          </li>
        )}
      </ul>
    </Card>
  );
}

function OnDuty({ teams }: { teams: Overview['onDuty'] }): ReactNode {
  const nobody = <Badge tone="warn">{words.nobody}</Badge>;
  return (
    <Card title={words.onDuty}>
      {teams.length === 0 ? (
        <p className="faint">{words.noTeams}</p>
      ) : (
        <Facts facts={teams.map(({ team, person }) => [team, person ?? nobody])} />
      )}
    </Card>
  );
}

export function OverviewPage(): ReactNode {
  const [window] = useFilter('window');
  return (
    <Page title={shell.pages.overview}>
      <Loaded query={useApi<Overview>('/overview', { window })}>
        {(overview) => (
          <>
            {overview.warnings.map((warning) => (
              <p key={warning} className="notice warn">
                {warning}
              </p>
            ))}
            <Needs overview={overview} />
            <div className="heading">
              <h2>{words.figures}</h2>
              <TabFilter name="window" label={words.period} choices={words.periods} />
            </div>
            <Figures figures={overview.figures} />
            <div className="columns">
              <Trends overview={overview} />
              <div className="stack">
                <OnDuty teams={overview.onDuty} />
                <Pipeline overview={overview} />
                <Causes causes={overview.topCauses} />
              </div>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}
