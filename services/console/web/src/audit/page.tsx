import type { ReactNode } from 'react';
import type { AuditEntry, Page } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { AutocompleteFilter, NoFilterMatches, TextFilter, useUrlFilters } from '../components/filters.tsx';
import { EmptyState, PageLayout } from '../components/layout.tsx';
import { IncidentLink, KeyValueList } from '../components/links-and-snippets.tsx';
import { PagedTable } from '../components/paged-table.tsx';
import { StatusLabel } from '../components/status-indicators.tsx';
import { FormattedTime } from '../components/time.tsx';
import { formatTimestamp } from '../format.ts';
import { auditLabels, commonLabels } from '../messages/index.ts';

const TONES = { ok: 'good', refused: 'warn', failed: 'bad' } as const;

function Row({ entry: { at, actor, action, result, incidentId, details } }: { entry: AuditEntry }): ReactNode {
  return (
    <tr>
      <td className="muted">
        <FormattedTime time={at} as={formatTimestamp} />
      </td>
      <td>
        <div className="person">{actor}</div>
      </td>
      <td>
        <code>{action}</code>
      </td>
      <td>
        <StatusLabel tone={TONES[result]}>{auditLabels.result[result]}</StatusLabel>
      </td>
      <td>{incidentId && <IncidentLink id={incidentId} />}</td>
      <td className="grow">
        <KeyValueList of={details} />
      </td>
    </tr>
  );
}

export function AuditPage(): ReactNode {
  const filters = useUrlFilters('actor', 'action', 'incidentId');
  const { actor, action, ...others } = filters;
  const listed = useApiQuery<Page<AuditEntry>>('/audit', { ...others, actorLike: actor, actionLike: action });
  const emptyState = Object.values(filters).some(Boolean) ? (
    <NoFilterMatches />
  ) : (
    <EmptyState title={auditLabels.none}>{auditLabels.noneHint}</EmptyState>
  );
  return (
    <PageLayout title={commonLabels.pages.audit}>
      <search className="filters">
        <AutocompleteFilter name="actor" label={auditLabels.actor} />
        <AutocompleteFilter name="action" label={auditLabels.action} example={auditLabels.actionExample} />
        <TextFilter name="incidentId" label={auditLabels.incident} />
      </search>
      <PagedTable query={listed} head={auditLabels.head} emptyState={emptyState}>
        {(entry) => <Row key={entry.id} entry={entry} />}
      </PagedTable>
    </PageLayout>
  );
}
