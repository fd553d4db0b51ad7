import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { ListedIncident, Page } from '#api-types';
import { API_ROOT, appendQueryString } from '../api/client.ts';
import { useApiQuery } from '../api/hooks.ts';
import {
  AutocompleteFilter,
  NoFilterMatches,
  SelectFilter,
  TabFilter,
  TextFilter,
  useUrlFilters,
} from '../components/filters.tsx';
import { Icon } from '../components/icon.tsx';
import { EmptyState, PageLayout } from '../components/layout.tsx';
import { QueryBoundary } from '../components/query-boundary.tsx';
import { commonLabels, enumLabels, incidentListLabels } from '../messages/index.ts';
import { AlertmanagerSetup } from './alertmanager-setup.tsx';
import { IncidentList } from './list.tsx';

const STATES = { '': incidentListLabels.open, all: incidentListLabels.all, ...enumLabels.state };
const SEVERITIES = { '': incidentListLabels.anySeverity, ...enumLabels.severity };
/** Splits label matchers at commas, except inside quotes. */
const MATCHERS = /(?:"(?:[^"\\]|\\.)*"|[^,])+/g;

function NoIncidents({ filters }: { filters: Record<string, string> }): ReactNode {
  const ever = useApiQuery<Page<ListedIncident>>('/incidents', { limit: 1 });
  const wider = !filters.state && (
    <Link href={appendQueryString('/incidents', { ...filters, state: 'all', after: null })}>
      {incidentListLabels.seeAll}
    </Link>
  );
  const none = Object.values(filters).some(Boolean) ? (
    <NoFilterMatches>{wider}</NoFilterMatches>
  ) : (
    <EmptyState title={incidentListLabels.noneOpen}>{wider}</EmptyState>
  );
  return (
    <div className="card">
      <QueryBoundary query={ever}>{({ total }) => (total === 0 ? <AlertmanagerSetup /> : none)}</QueryBoundary>
    </div>
  );
}

export function IncidentsPage(): ReactNode {
  const filters = useUrlFilters('view', 'q', 'state', 'severity', 'team', 'label');
  const { team, ...others } = filters;
  const wanted = { ...others, teamLike: team, state: filters.state || 'open', label: filters.label.match(MATCHERS) };
  const listed = useApiQuery<Page<ListedIncident>>('/incidents', wanted);
  return (
    <PageLayout
      title={commonLabels.pages.incidents}
      aside={
        <a
          className="button"
          href={API_ROOT + appendQueryString('/incidents.csv', { ...wanted, after: null })}
          download
        >
          <Icon name="download" />
          {incidentListLabels.export}
        </a>
      }
    >
      <div>
        <TabFilter name="view" label={incidentListLabels.view} choices={incidentListLabels.views} />
      </div>
      <search className="filters">
        <TextFilter name="q" label={incidentListLabels.search} />
        <SelectFilter name="state" label={incidentListLabels.state} choices={STATES} />
        <SelectFilter name="severity" label={incidentListLabels.severity} choices={SEVERITIES} />
        <AutocompleteFilter name="team" label={incidentListLabels.team} />
        <TextFilter name="label" label={incidentListLabels.label} example={incidentListLabels.labelExample} />
      </search>
      <QueryBoundary query={listed}>
        {(page) =>
          page.items.length > 0 ? (
            <IncidentList page={page} filters={wanted} isOutdated={listed.isPlaceholderData || !listed.data} />
          ) : (
            <NoIncidents filters={filters} />
          )
        }
      </QueryBoundary>
    </PageLayout>
  );
}
