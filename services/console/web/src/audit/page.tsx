import type { ReactNode } from 'react';
import type { AuditEntry, Page } from '#api-types';
import { useApiQuery } from '../api/hooks.ts';
import { AutocompleteFilter, NoFilterMatches, TextFilter, useUrlFilters } from '../components/filters.tsx';
import { EmptyState, PageLayout } from '../components/layout.tsx';
import { PagedTable } from '../components/paged-table.tsx';
import { StatusLabel } from '../components/status.tsx';
import { IncidentLink, KeyValueList } from '../components/text.tsx';
import { Time } from '../components/time.tsx';
import { formatTimestamp } from '../format.ts';
import { auditText, commonText } from '../messages/index.ts';

const TONES = { ok: 'good', refused: 'warn', failed: 'bad' } as const;

function Row({ entry: { at, actor, action, result, incidentId, details } }: { entry: AuditEntry }): ReactNode {
  return (
    <tr>
      <td className="muted">
        <Time time={at} as={formatTimestamp} />
      </td>
      <td>
        <div className="person">{actor}</div>
      </td>
      <td>
        <code>{action}</code>
      </td>
      <td>
        <StatusLabel tone={TONES[result]}>{auditText.result[result]}</StatusLabel>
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
    <EmptyState title={auditText.none}>{auditText.noneHint}</EmptyState>
  );
  return (
    <PageLayout title={commonText.pages.audit}>
      <search className="filters">
        <AutocompleteFilter name="actor" label={auditText.actor} />
        <AutocompleteFilter name="action" label={auditText.action} example={auditText.actionExample} />
        <TextFilter name="incidentId" label={auditText.incident} />
      </search>
      <PagedTable query={listed} head={auditText.head} emptyState={emptyState}>
        {(entry) => <Row key={entry.id} entry={entry} />}
      </PagedTable>
    </PageLayout>
  );
}
