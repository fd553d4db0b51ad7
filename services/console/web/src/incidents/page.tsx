import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Page as Listed, ListedIncident } from '#wire';
import { API, withQuery } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { ChoiceFilter, NoMatch, TextFilter, useFilters } from '../parts/filters.tsx';
import { Icon } from '../parts/icon.tsx';
import { Empty, Page } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { incidents } from '../words/incidents.ts';
import { shell } from '../words/shell.ts';
import { terms } from '../words/terms.ts';
import { Connect } from './connect.tsx';
import { IncidentList } from './list.tsx';

const STATES = { '': incidents.open, all: incidents.all, ...terms.state };
const SEVERITIES = { '': incidents.anySeverity, ...terms.severity };
/** Commas part them, except in quotes. */
const MATCHERS = /(?:"(?:[^"\\]|\\.)*"|[^,])+/g;

function Nothing({ filters }: { filters: Record<string, string> }): ReactNode {
  const ever = useApi<Listed<ListedIncident>>('/incidents', { limit: 1 });
  const wider = !filters.state && (
    <Link href={withQuery('/incidents', { ...filters, state: 'all', after: null })}>{incidents.seeAll}</Link>
  );
  const none = Object.values(filters).some(Boolean) ? (
    <NoMatch>{wider}</NoMatch>
  ) : (
    <Empty title={incidents.noneOpen}>{wider}</Empty>
  );
  return (
    <div className="card">
      <Loaded query={ever}>{({ total }) => (total === 0 ? <Connect /> : none)}</Loaded>
    </div>
  );
}

export function IncidentsPage(): ReactNode {
  const filters = useFilters('q', 'state', 'severity', 'team', 'label');
  const wanted = { ...filters, state: filters.state || 'open', label: filters.label.match(MATCHERS) };
  const listed = useApi<Listed<ListedIncident>>('/incidents', wanted);
  return (
    <Page
      title={shell.pages.incidents}
      aside={
        <a className="button" href={API + withQuery('/incidents.csv', { ...wanted, after: null })} download>
          <Icon name="download" />
          {incidents.export}
        </a>
      }
    >
      <search className="filters">
        <TextFilter name="q" label={incidents.search} />
        <ChoiceFilter name="state" label={incidents.state} choices={STATES} />
        <ChoiceFilter name="severity" label={incidents.severity} choices={SEVERITIES} />
        <TextFilter name="team" label={incidents.team} />
        <TextFilter name="label" label={incidents.label} example={incidents.labelExample} />
      </search>
      <Loaded query={listed}>
        {(page) => (page.items.length > 0 ? <IncidentList page={page} /> : <Nothing filters={filters} />)}
      </Loaded>
    </Page>
  );
}
