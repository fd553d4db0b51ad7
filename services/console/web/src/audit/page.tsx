import type { ReactNode } from 'react';
import type { AuditEntry, Page as Listed } from '#wire';
import { useApi } from '../api/hooks.ts';
import { NoMatch, TextFilter, useFilters } from '../parts/filters.tsx';
import { Empty, Page } from '../parts/layout.tsx';
import { PagedTable } from '../parts/paged-table.tsx';
import { Status } from '../parts/status.tsx';
import { IncidentLink, Pairs } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { audit } from '../words/audit.ts';
import { clock } from '../words/format.ts';
import { shell } from '../words/shell.ts';

const TONES = { ok: 'good', refused: 'warn', failed: 'bad' } as const;

function Row({ entry: { at, actor, action, result, incidentId, details } }: { entry: AuditEntry }): ReactNode {
  return (
    <tr>
      <td className="faint">
        <Time time={at} as={clock} />
      </td>
      <td>{actor}</td>
      <td>
        <code>{action}</code>
      </td>
      <td>
        <Status tone={TONES[result]}>{audit.result[result]}</Status>
      </td>
      <td>{incidentId && <IncidentLink id={incidentId} />}</td>
      <td className="fill">
        <Pairs of={details} />
      </td>
    </tr>
  );
}

export function AuditPage(): ReactNode {
  const filters = useFilters('actor', 'action', 'incidentId');
  const listed = useApi<Listed<AuditEntry>>('/audit', filters);
  const nothing = Object.values(filters).some(Boolean) ? (
    <NoMatch />
  ) : (
    <Empty title={audit.none}>{audit.noneHint}</Empty>
  );
  return (
    <Page title={shell.pages.audit}>
      <search className="filters">
        <TextFilter name="actor" label={audit.actor} />
        <TextFilter name="action" label={audit.action} example={audit.actionExample} />
        <TextFilter name="incidentId" label={audit.incident} />
      </search>
      <PagedTable query={listed} head={audit.head} nothing={nothing}>
        {(entry) => <Row key={entry.id} entry={entry} />}
      </PagedTable>
    </Page>
  );
}
